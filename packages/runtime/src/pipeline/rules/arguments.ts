// `fixed` and `hide`. An endpoint is stored without these arguments, so validation and its messages never name them.

import { argumentLabel, type Endpoint, type FixedArgument, variablesIn, withSignature } from '@x-cli/ir'
import { isRecord, memoize } from '@x-cli/util'
import { Secrets } from '../../core/secrets.js'
import type { Invocation, Stage } from '../stage.js'
import { fixedValues, withFixedValues } from './fixed-values.js'
import { argumentsWithout, undeclaredWithout, withoutNamed } from './removed-arguments.js'
import { hasRule } from './used.js'

type RuledCall = Invocation<Endpoint>

const removesArguments = (call: RuledCall): boolean => Boolean(call.tool.rules?.fixed ?? call.tool.rules?.hide)

const removedIn = ({ tool, fixed = [] }: RuledCall): Parameters<typeof withoutNamed>[1] => [
  ...fixed,
  ...(tool.rules?.hide ?? []),
]

/** Before repair, which would call them unknown: reads the fixed values, and refuses a removed parameter. */
export const removedParametersStage: Stage<Endpoint> = ({ ir, options }, next) => {
  if (!hasRule(ir, 'fixed', 'hide')) return next
  return async (given) => {
    if (!removesArguments(given)) return next(given)
    const call = { ...given, fixed: fixedValues(given.tool, given.context, options.env, ir.schemas) }
    const { tool, input } = call
    if ('parts' in input) {
      const isDeclared = (name: string): boolean => tool.params.some((param) => param.name === name)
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
export const removedFieldsStage: Stage<Endpoint> = ({ ir }, next) => {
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

const withFixedParameters = memoize((endpoint: Endpoint): Endpoint => {
  const params = (endpoint.rules?.fixed ?? []).flatMap((fixed) => ('param' in fixed ? fixed.param : []))
  return withSignature({ ...endpoint, params: [...endpoint.params, ...params] })
})

const CREDENTIAL = /secret|token|password|api[-_]?key|access[-_]?key|credential/i

/** Whether a fixed argument is a credential, going by its name and those of its variables. */
const isSecret = memoize((fixed: FixedArgument): boolean =>
  [argumentLabel(fixed), ...variablesIn(fixed.value)].some((name) => CREDENTIAL.test(name)),
)

/** After validation: from here on, the call has its fixed arguments. What comes back does not tell of them. */
export const fixedArgumentsStage: Stage<Endpoint> = ({ ir }, next) => {
  if (!hasRule(ir, 'fixed')) return next
  return async (call) => {
    const { tool, fixed } = call
    if (!fixed?.length) return next(call)
    const args = withFixedValues(call.arguments, fixed)
    const hidden = fixed.filter((_, at) => isSecret(tool.rules?.fixed?.[at] as FixedArgument))
    const secrets = hidden.length > 0 ? new Secrets(hidden.map(({ value }) => String(value))) : undefined
    const outcome = await next({
      ...call,
      tool: withFixedParameters(tool),
      arguments: args,
      ownArguments: call.arguments,
      secrets,
    })
    if (!secrets) return { ...outcome, arguments: call.arguments }
    const headers = secrets.redactValue({ ...outcome.headers }) as Record<string, string>
    return { ...outcome, arguments: call.arguments, headers, body: secrets.redactValue(outcome.body) }
  }
}
