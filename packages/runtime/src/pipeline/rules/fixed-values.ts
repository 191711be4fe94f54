import type { Callable, FixedArgument, JsonType, NameGuard, Schemas } from '@x-cli/ir'
import { argumentLabel, CallError, EACH_ITEM, fillVariables, jsonTypeOf, shapeOf, variablesIn } from '@x-cli/ir'
import { isRecord, own } from '@x-cli/util'
import type { Environment } from '../../core/options.js'
import type { Arguments, CallContext } from '../../core/types.js'
import { readVariable } from '../../core/variables.js'
import { fromText } from '../../validate/repair.js'

const refusal = (fixed: FixedArgument, why: string): CallError =>
  new CallError('NOT_ALLOWED', `This server sets "${argumentLabel(fixed)}" itself, but ${why}. Nothing was sent.`, {
    rule: 'fixed',
  })

/** An operation's fixed arguments, with the values that they have for one caller. */
export function fixedValues(
  { rules }: Callable,
  context: CallContext,
  env: Environment | undefined,
  schemas: Schemas,
): FixedArgument[] {
  return (rules?.fixed ?? []).map((fixed) => {
    const { types, items = {} } = shapeOf('param' in fixed ? fixed.param.schema : fixed.schema, schemas)
    let source: string | undefined
    const filled = fillVariables(fixed.value, (variable) => {
      source = variable
      const value = readVariable(variable, context, env)
      if (isEmpty(value)) throw refusal(fixed, `${sourceOf(variable)} is not set`)
      const isWhole = fixed.value === `\${${variable}}`
      if (!isWhole && typeof value === 'object') throw refusal(fixed, `${sourceOf(variable)} is no text or number`)
      return value
    })
    if (source === undefined) return { ...fixed, value: filled }
    const fits = (value: unknown): boolean =>
      types.size === 0 || types.has(jsonTypeOf(value)) || (types.has('number') && jsonTypeOf(value) === 'integer')
    const convert = (wanted: Iterable<JsonType>): unknown =>
      typeof filled === 'object' ? filled : fromText(String(filled), [...wanted])
    const value = [filled, convert(types), [convert(shapeOf(items, schemas).types)]].find(fits)
    if (value === undefined) throw refusal(fixed, `${sourceOf(source)} is not of the type ${[...types].join(' or ')}`)
    return { ...fixed, value }
  })
}

/** The value that a call may repeat. A variable that is not set allows none. */
export const readGuardValue = ({ value }: NameGuard, context: CallContext, env: Environment | undefined): unknown =>
  variablesIn(value).some((variable) => isEmpty(readVariable(variable, context, env)))
    ? undefined
    : fillVariables(value, (variable) => readVariable(variable, context, env))

const isEmpty = (value: unknown): boolean =>
  value == null || typeof value === 'function' || (!isRecord(value) && String(value).trim() === '')

function sourceOf(variable: string): string {
  if (variable.startsWith('jwt.')) return `the claim "${variable.slice(4)}" of the caller's token`
  return variable.startsWith('context.') ? `the call's ${variable}` : `the variable ${variable}`
}

export function withFixedValues(args: Arguments, all: FixedArgument[]): Arguments {
  const put = (holder: unknown, path: string[], fixed: FixedArgument): unknown => {
    const [step, ...rest] = path
    if (step === undefined) return fixed.value
    if (Array.isArray(holder)) return holder.map((item) => put(item, step === EACH_ITEM ? rest : path, fixed))
    // A list that was not given has no item to hold the value.
    if (holder == null && path.includes(EACH_ITEM)) return holder
    if (fixed.if_held && !isRecord(holder)) return holder
    if (holder != null && !isRecord(holder)) {
      const message = `This server sets "${argumentLabel(fixed)}" itself, so what holds it must be an object. Nothing was sent.`
      throw new CallError('INVALID_ARGUMENTS', message, { rule: 'fixed' })
    }
    if (step === EACH_ITEM) return put(holder, rest, fixed)
    const inner = put(own(holder, step), rest, fixed)
    return inner === undefined ? holder : { ...holder, [step]: inner }
  }
  return all.reduce(
    (rest, fixed) => put(rest, 'param' in fixed ? [fixed.param.arg] : fixed.field, fixed) as Arguments,
    args,
  )
}
