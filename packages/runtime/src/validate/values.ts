import { CallError } from '@x-cli/ir'
import { isRecord, mapChildren, memoize } from '@x-cli/util'

/** How many levels of objects and arrays one argument may have. */
const MAX_DEPTH = 100

/** Blobs and byte arrays have a tag, and JSON's objects have none. */
export const isFields = (value: unknown): value is Record<string, unknown> =>
  isRecord(value) && !(Symbol.toStringTag in value)

/** A big integer is a bigint, and a decimal that is longer than a double is a `Number` object. */
export type Numeric = number | bigint | InstanceType<typeof Number>

export const isNumeric = (value: unknown): value is Numeric =>
  typeof value === 'number' || typeof value === 'bigint' || value instanceof Number

/** A field that is undefined is not sent. */
export const listKeys = (fields: Record<string, unknown>): string[] =>
  Object.keys(fields).filter((key) => fields[key] !== undefined)

/** A Blob has no fields to tell it from another. */
const identifyFile = memoize<object, string>(() => crypto.randomUUID())

/** The same text for equal values, whatever the order of their fields. */
export function renderSorted(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(renderSorted)}]`
  if (!isRecord(value)) return isNumeric(value) ? String(value) : JSON.stringify(value)
  if (!isFields(value)) return identifyFile(value)
  return `{${listKeys(value)
    .sort()
    .map((key) => JSON.stringify(key) + renderSorted(value[key]))}}`
}

export function refuseDeep(value: unknown, depth = 0): void {
  if (typeof value !== 'object' || !(Array.isArray(value) || isFields(value))) return
  if (depth >= MAX_DEPTH) {
    throw new CallError('INVALID_ARGUMENTS', `An argument is nested more than ${MAX_DEPTH} levels deep.`)
  }
  for (const inner of Object.values(value)) refuseDeep(inner, depth + 1)
}

/** A value in which each big integer and long decimal becomes the nearest number. */
export const approximate = (value: unknown): unknown =>
  typeof value === 'bigint' || value instanceof Number ? Number(value) : mapChildren(value, approximate)

/** Callers write "no body" in both ways. */
export const isEmptyBody = (body: unknown): boolean =>
  body === null || (isFields(body) && Object.keys(body).length === 0)

/** Either form of a file argument, or a file that a workflow's earlier step has read. */
export function isFileValue(value: unknown): boolean {
  if (!isFields(value)) return isRecord(value)
  return (typeof value.$file === 'string') !== (typeof value.$base64 === 'string')
}
