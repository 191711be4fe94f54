// Compares any two parts of an IR, so that a field needs no words of its own to be reported.
import { refName, resolve, type Schemas } from '@x-cli/ir'
import { isEqual, isRecord, own } from '@x-cli/util'

const MAX_SHOWN_LENGTH = 80

export interface ValueChange {
  path: string[]
  text: string
}

export type CompareValues = (old: unknown, now: unknown) => ValueChange[]

/** A schema's reference is followed, since the change may lie in what it names. */
export function createValueComparison(oldSchemas: Schemas, newSchemas: Schemas): CompareValues {
  return (oldRoot, newRoot) => {
    const changes: ValueChange[] = []
    const followed = new Set<string>()
    const queue: [old: unknown, now: unknown, path: string[]][] = [[oldRoot, newRoot, []]]
    for (const [old, now, path] of queue) {
      if (isReference(old, oldSchemas) && isReference(now, newSchemas)) {
        const pair = JSON.stringify([old, now])
        if (!followed.has(pair)) queue.push([resolve(old, oldSchemas), resolve(now, newSchemas), path])
        followed.add(pair)
      } else if (hasParts(old) && hasParts(now) && countItems(old) === countItems(now)) {
        for (const key of new Set([...Object.keys(old), ...Object.keys(now)]))
          queue.push([own(old, key), own(now, key), [...path, key]])
      } else if (!isEqual(old, now)) changes.push({ path, text: describeChange(old, now) })
    }
    return changes
  }
}

const isReference = (value: unknown, schemas: Schemas): value is { $ref: string } =>
  isRecord(value) && typeof value.$ref === 'string' && Object.hasOwn(schemas, refName(value.$ref))

const countItems = (value: unknown): number | undefined => (Array.isArray(value) ? value.length : undefined)

/** A parsed reference or condition is shown as its author wrote it. */
const asWritten = (value: unknown): unknown => (isRecord(value) && typeof value.text === 'string' ? value.text : value)

const hasParts = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value) ? value.some((item) => typeof item === 'object') : isRecord(asWritten(value))

function describeChange(old: unknown, now: unknown): string {
  const [before, after] = [old, now].map((value) => {
    const text = JSON.stringify(value ?? null, (_, inner) => asWritten(inner))
    return text.length > MAX_SHOWN_LENGTH ? undefined : text
  })
  if (now === undefined) return before ? `was removed (it was ${before})` : 'was removed'
  if (old === undefined) return after ? `is now ${after}` : 'is new'
  return before && after && before !== after ? `is now ${after}, not ${before}` : 'has changed'
}
