import { CallError, CONFIRM_ARG } from '@x-cli/ir'
import { didYouMean, isRecord } from '@x-cli/util'
import type { CallContext } from '../../core/types.js'

/** A method's named parameters. `null` means that one is not given. */
type Params = Record<string, unknown>

const refusal = (message: string): CallError => new CallError('INVALID_ARGUMENTS', message)

/** Refuses a name that the method does not take, since its value would be lost unseen. */
export function namedParams(params: unknown, names: readonly string[]): Params {
  if (params === undefined || params === null) return {}
  if (!isRecord(params)) throw refusal(`The parameters must be an object, with: ${names.join(', ')}.`)
  const unknown = Object.keys(params).find((name) => !names.includes(name))
  if (unknown === undefined) return params
  const hint = didYouMean(unknown, names) || (names.includes('arguments') ? ' Put it inside "arguments".' : '')
  throw refusal(`Unknown parameter ${JSON.stringify(unknown)}; allowed: ${names.join(', ')}.${hint}`)
}

/** The same for a method that runs a tool, which may also be given `_confirm`. */
export function callParams(given: unknown, names: readonly string[], context: CallContext): [Params, CallContext] {
  if (!isRecord(given) || !Object.hasOwn(given, CONFIRM_ARG)) return [namedParams(given, names), context]
  const { [CONFIRM_ARG]: confirm, ...params } = given
  return [namedParams(params, names), { ...context, confirm }]
}

export function optionalText(params: Params, name: string): string | undefined {
  const value = params[name] ?? undefined
  if (value === undefined || typeof value === 'string') return value
  throw refusal(`"${name}" must be a string.`)
}

export function requiredText(params: Params, name: string): string {
  const value = optionalText(params, name)
  if (value === undefined) throw refusal(`"${name}" is required.`)
  return value
}

/** One text, or a list of them. */
export function requiredTexts(params: Params, name: string): string | string[] {
  const value = params[name]
  if (!Array.isArray(value)) return requiredText(params, name)
  if (value.length > 0 && value.every((each) => typeof each === 'string')) return value
  throw refusal(`"${name}" must be a string, or a list of one or more strings.`)
}

export function optionalFlag(params: Params, name: string): boolean {
  const value = params[name] ?? false
  if (typeof value === 'boolean') return value
  throw refusal(`"${name}" must be true or false.`)
}

export function optionalMap(params: Params, name: string): Record<string, unknown> | undefined {
  const value = params[name] ?? undefined
  if (value === undefined || isRecord(value)) return value
  throw refusal(`"${name}" must be an object.`)
}

export function optionalCount(params: Params, name: string): number | undefined {
  const value = params[name] ?? undefined
  if (value === undefined) return undefined
  const count = typeof value === 'string' ? Number(value) : value
  if (typeof count === 'number' && Number.isInteger(count) && count > 0) return count
  throw refusal(`"${name}" must be a whole number, 1 or more.`)
}
