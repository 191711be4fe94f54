// `fixed` and `hide`. A tool is stored without these arguments, so validation and its messages never name them.

import {
  argumentLabel,
  CallError,
  type FixedArgument,
  kindTraits,
  type Tool,
  variablesIn,
  withDefaults,
  withSignature,
} from '@x-cli/ir'
import { isRecord, memoize } from '@x-cli/util'
import { Secrets } from '../../core/secrets.js'
import { hasRule } from '../../core/used-rules.js'
import type { Invocation, Stage } from '../stage.js'
import { fixedValues, withFixedValues } from './fixed-values.js'
import { argumentsWithout, undeclaredWithout, withoutNamed } from './removed-arguments.js'

type RuledCall = Invocation<Tool>

const removesArguments = (call: RuledCall): boolean => Boolean(call.tool.rules?.fixed ?? call.tool.rules?.hide)

const removedIn = ({ tool, fixed = [] }: RuledCall): Parameters<typeof withoutNamed>[1] => [
  ...fixed,
  ...(tool.rules?.hide ?? []),
]

/** Before repair, which would call them unknown: reads the fixed values, and refuses a removed parameter. */
export const removedParametersStage: Stage<Tool> = ({ ir, options }, next) => {
  if (!hasRule(ir, 'fixed', 'hide')) return next
  return async (given) => {
    if (!removesArguments(given)) return next(given)
    const call = { ...given, fixed: fixedValues(given.tool, given.context, options.env, ir.schemas) }
    const { tool, input } = call
    if ('parts' in input) {
      const isDeclared = (name: string): boolean =>
        kindTraits(tool).request?.params.some((param) => param.name === name) ?? false
      if (isRecord(input.parts.path)) withoutNamed(input.parts.path, removedIn(call), isDeclared)
      return next(call)
    }
    const args = input.arguments
    if (!isRecord(args)) return next(call)
    const isDeclared = (name: string): boolean => Object.hasOwn(tool.input.properties, name)
    return next({ ...call, input: { arguments: withoutNamed(args, removedIn(call), isDeclared) } })
  }
}

/** After repair, when a JSON string has become its value: refuses a removed field. */
export const removedFieldsStage: Stage<Tool> = ({ ir }, next) => {
  if (!hasRule(ir, 'fixed', 'hide')) return next
  return async (call) => {
    if (!removesArguments(call)) return next(call)
    const removed = removedIn(call)
    return next({
      ...call,
      arguments: argumentsWithout(call.tool, call.arguments, removed, ir.schemas),
      undeclared: call.undeclared && undeclaredWithout(call.undeclared, removed),
    })
  }
}

/** The tool as its executor needs it: with the fixed parameters, or with the removed inputs and their defaults. */
const withRemovedArguments = memoize((tool: Tool): Tool => {
  const { request } = kindTraits(tool)
  const { fixed = [], hide = [] } = tool.rules ?? {}
  if (request) {
    const params = fixed.flatMap((each) => ('param' in each ? each.param : []))
    return withSignature({ ...request, params: [...request.params, ...params] })
  }
  const inputs = [...fixed, ...hide].flatMap((each) => ('field' in each && each.field.length === 1 ? each : []))
  const properties = {
    ...tool.input.properties,
    ...Object.fromEntries(inputs.map(({ field, schema }) => [field[0], schema])),
  }
  const required = [...(tool.input.required ?? []), ...inputs.flatMap((each) => (each.required ? each.field : []))]
  return { ...tool, input: { ...tool.input, properties, required } }
})

const CREDENTIAL = /secret|token|password|api[-_]?key|access[-_]?key|credential/i

/** Whether a fixed argument is a credential, going by its name and those of its variables. */
const isSecret = memoize((fixed: FixedArgument): boolean =>
  [argumentLabel(fixed), ...variablesIn(fixed.value)].some((name) => CREDENTIAL.test(name)),
)

/** After validation: from here on, the call has its fixed arguments. What comes back does not tell of them. */
export const fixedArgumentsStage: Stage<Tool> = ({ ir }, next) => {
  if (!hasRule(ir, 'fixed', 'hide')) return next
  return async (call) => {
    const { fixed = [] } = call
    const isRequest = kindTraits(call.tool).request !== undefined
    if (isRequest ? fixed.length === 0 : !removesArguments(call)) return next(call)
    const tool = withRemovedArguments(call.tool)
    const args = withFixedValues(isRequest ? call.arguments : withDefaults(tool.input, call.arguments), fixed)
    const hidden = fixed.filter((_, at) => isSecret(tool.rules?.fixed?.[at] as FixedArgument))
    const secrets = hidden.length > 0 ? new Secrets(hidden.map(({ value }) => String(value))) : undefined
    const running = next({ ...call, tool, arguments: args, ownArguments: call.arguments, secrets })
    if (!secrets) return { ...(await running), arguments: call.arguments }
    const redact = <Value>(value: Value): Value => secrets.redactValue(value) as Value
    const outcome = await running.catch((error) => {
      // A program that fails may print its command line.
      if (!(error instanceof CallError) || isRequest) throw error
      const redacted = new CallError(error.code, secrets.redact(error.message), redact(error.data))
      throw Object.assign(redacted, { meta: redact(error.meta) })
    })
    const { headers, body, command, steps } = outcome
    const shown = {
      headers: redact({ ...headers }),
      body: redact(body),
      command: redact(command),
      steps: redact(steps),
    }
    return { ...outcome, ...shown, arguments: call.arguments }
  }
}
