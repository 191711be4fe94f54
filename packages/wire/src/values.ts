import { stringifyJson } from './json.js'

/** A value that cannot be put on the wire. Nothing was sent. The message names the value, and never quotes it. */
export class ArgumentError extends Error {
  override name = 'ArgumentError'
}

/** `slice` names an array over a plain buffer in words that older compilers know too. */
export type Bytes = Blob | ReturnType<Uint8Array['slice']>

export const isBytes = (value: unknown): value is Bytes => value instanceof Blob || value instanceof Uint8Array

/** Outside a JSON body, null means that a value is not given. */
export const isGiven = (value: unknown): boolean => value !== undefined && value !== null

export function isFields(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false
  return !Array.isArray(value) && !isBytes(value) && !(value instanceof Date) && !(value instanceof Number)
}

export const givenEntries = (fields: object | undefined): [string, unknown][] =>
  Object.entries(fields ?? {}).filter(([, value]) => isGiven(value))

/** Looks up a key that came from outside, so that `constructor` finds nothing. */
export const fieldOf = <Value>(fields: Record<string, Value> | undefined, key: string): Value | undefined =>
  fields && Object.hasOwn(fields, key) ? fields[key] : undefined

/** One value as text. Where a style has no form for a nested value, that is JSON. */
export function textOf(value: unknown): string {
  if (value instanceof Date) return value.toISOString()
  if (typeof value === 'number' && !Number.isFinite(value)) throw new ArgumentError('must be a finite number')
  return typeof value === 'object' && !(value instanceof Number) ? jsonOf(value) : String(value)
}

export function jsonOf(value: unknown): string {
  const json = stringifyJson(value)
  // JSON writes a Blob as `{}` and bytes as `{"0":…}`, which would lose a file without a word.
  if (/\{(?:\}|"0":)/.test(json) && holdsBytes(value)) {
    throw new ArgumentError('holds a file, which can be sent only as a whole body or a multipart field')
  }
  return json
}

export function holdsBytes(value: unknown): boolean {
  return isBytes(value) || (typeof value === 'object' && value !== null && Object.values(value).some(holdsBytes))
}

/** Runs `write`, and puts the value's name before the message of its refusal. */
export function named<Result>(name: string, write: () => Result): Result {
  try {
    return write()
  } catch (error) {
    if (error instanceof ArgumentError) throw new ArgumentError(`${name} ${error.message}.`)
    if (error instanceof URIError) throw new ArgumentError(`${name} holds half of a Unicode surrogate pair.`)
    throw error
  }
}
