import { EACH_ITEM, foldName, WRAPPERS } from '@x-cli/ir'
import { isRecord, own, valueAt } from '@x-cli/util'

/** These show a wrapper even where it holds no record. */
const STATUS_FIELDS = ['data', 'msg', 'success']

/** A backend may wrap every reply, though its document does not say so. */
export function unwrapForPath(path: string[], body: unknown): unknown {
  const [first = ''] = path
  if (!isRecord(body) || (Object.hasOwn(body, first) && first !== 'code')) return body
  return WRAPPERS.sure.map((key) => own(body, key)).find((value) => typeof value === 'object') ?? body
}

/** Nothing for a path through a list, since no item is the one. */
export const valueInReply = (path: string[], body: unknown): unknown => valueAt(unwrapForPath(path, body), path)

/** Whether a reply plainly has no such record: its list is empty, or the field that would hold it is. */
export function lacksRecord(path: string[], body: unknown): boolean {
  let value = unwrapForPath(path, body)
  for (const [index, key] of path.entries()) {
    if (key === EACH_ITEM) return Array.isArray(value) && value.length === 0
    if (!isRecord(value)) return false
    value = own(value, key)
    const wouldHoldIt = index < path.length - 1 && !WRAPPERS.sure.includes(key) && !path.includes(EACH_ITEM)
    if (value === null || (value === undefined && wouldHoldIt)) return true
  }
  return false
}

/** For a reply that the document does not describe. Of a wrapper's own fields, only `id` can be the record's. */
export function namedValues(body: unknown, names: string[]): unknown[] {
  if (!isRecord(body)) return []
  const fields = Object.values(body)
  const wrapped =
    WRAPPERS.sure.map((key) => own(body, key)).find(isRecord) ?? (fields.length === 1 && fields.find(isRecord))
  const isWrapper = wrapped || STATUS_FIELDS.some((key) => Object.hasOwn(body, key))
  const record = wrapped || (isWrapper ? {} : body)
  const keys = Object.keys(record)
  const values = names.map((name) => own(record, keys.find((key) => foldName(key) === name) ?? ''))
  return isWrapper && names.includes('id') ? [...values, body.id] : values
}
