import { CallError } from '@x-cli/ir'
import { isRecord, setOwn } from '@x-cli/util'

/** How many levels of objects and arrays one argument may have. */
const MAX_DEPTH = 100

/** Blobs and byte arrays have a tag, and JSON's objects have none. */
export const isFields = (value: unknown): value is Record<string, unknown> =>
  isRecord(value) && !(Symbol.toStringTag in value)

export function refuseDeep(value: unknown, depth = 0): void {
  if (typeof value !== 'object' || !(Array.isArray(value) || isFields(value))) return
  if (depth >= MAX_DEPTH) {
    throw new CallError('INVALID_ARGUMENTS', `An argument is nested more than ${MAX_DEPTH} levels deep.`)
  }
  for (const inner of Object.values(value)) refuseDeep(inner, depth + 1)
}

/** Changes the items or fields of a value; undefined removes a field. The value itself comes back if none changed. */
export function mapChildren(value: unknown, change: (child: unknown, key: string | number) => unknown): unknown {
  if (Array.isArray(value)) {
    const items = value.map(change)
    return items.every((item, index) => item === value[index]) ? value : items
  }
  if (!isFields(value)) return value
  let copy: Record<string, unknown> | undefined
  for (const key of Object.keys(value)) {
    const field = value[key]
    const changed = change(field, key)
    if (changed === field) continue
    copy ??= { ...value }
    if (changed === undefined) delete copy[key]
    else setOwn(copy, key, changed)
  }
  return copy ?? value
}

/** A value as the checker and JSONPath can read it: each big integer and long decimal becomes the nearest number. */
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
