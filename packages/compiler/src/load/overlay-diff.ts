// The actions of an overlay that turn one document into another.
import { isEqual, isRecord, own } from '@x-cli/util'
import type { Action } from './overlay-action.js'

/** A name that needs no quotes in JSONPath. */
const SHORTHAND = /^[A-Za-z_]\w*$/

function appendKey(target: string, key: string | number): string {
  if (typeof key === 'string' && SHORTHAND.test(key)) return `${target}.${key}`
  return `${target}[${/^[^'\\\p{Cc}]*$/u.test(String(key)) && typeof key === 'string' ? `'${key}'` : JSON.stringify(key)}]`
}

const areRecords = (one: unknown, other: unknown): boolean =>
  Array.isArray(one) && Array.isArray(other)
    ? one.length === other.length && [...one, ...other].every(isRecord)
    : isRecord(one) && isRecord(other)

/** `describe` says why an object of `after` differs. */
export function listOverlayActions(
  before: object,
  after: object,
  describe: (changed: object) => string | undefined,
  target = '$',
): (Action & { description?: string })[] {
  const [old, now] = [before, after] as [Record<string, unknown>, Record<string, unknown>]
  const changed = Object.keys({ ...old, ...now }).filter((key) => !isEqual(own(old, key), own(now, key)))
  const inner = changed.filter((key) => areRecords(own(old, key), own(now, key)))
  const replaced = changed.filter((key) => !inner.includes(key))
  const set = replaced.filter((key) => own(now, key) !== undefined)
  // An update only merges and appends, so all but a scalar that stays one must go first.
  const isScalar = (value: unknown): boolean => value !== undefined && typeof value !== 'object'
  const removed = replaced.filter((key) => Object.hasOwn(old, key) && !(isScalar(old[key]) && isScalar(own(now, key))))
  const description = describe(after)
  return [
    ...[
      ...removed.map((key) => ({ target: appendKey(target, key), remove: true })),
      ...(set.length > 0 ? [{ target, update: Object.fromEntries(set.map((key) => [key, now[key]])) }] : []),
    ].map((action, at) => (at === 0 && description ? { description, ...action } : action)),
    ...inner.flatMap((key) =>
      listOverlayActions(
        old[key] as object,
        now[key] as object,
        (part) => describe(part) ?? (replaced.length === 0 ? description : undefined),
        appendKey(target, Array.isArray(after) ? Number(key) : key),
      ),
    ),
  ]
}
