// The fields that left a reply while something still reads them.
import {
  ANY_DEPTH,
  ANY_FIELD,
  type Ir,
  isBareReference,
  resolve,
  type Schema,
  shapeOf,
  type Tool,
  UNDESCRIBED,
} from '@x-cli/ir'
import { listReadings, type NamedScript } from './readers.js'
import type { Change } from './tools.js'

/** `successors` gives each old tool's new form. */
export function findRemovedReads(old: Ir, now: Ir, successors: Map<Tool, Tool>, scripts: NamedScript[]): Change[] {
  const predecessors = new Map([...successors].map(([before, after]) => [after, before]))
  const changes = new Map<string, Change>()
  for (const { reader, tools, paths } of listReadings(now, scripts)) {
    for (const after of new Set(tools)) {
      const before = predecessors.get(after)
      if (!before?.output) continue
      const replies: Pair = [before.output, after.output ?? UNDESCRIBED]
      for (const field of paths.flatMap((path) => findRemoved(path, replies, old, now))) {
        const message = `reply ${field} was removed, but ${reader} reads it`
        changes.set(`${before.id} ${message}`, { breaking: true, tool: before.tool_name, message })
      }
    }
  }
  return [...changes.values()]
}

type Pair = [old: Schema, now: Schema]

/** Follows a path through both replies. A list is no level, so an index is passed over. */
function findRemoved(path: string[], replies: Pair, old: Ir, now: Ir): string[] {
  const removed: string[] = []
  const seen = path.map(() => new Map<Schema, Set<Schema>>())
  const queue: [Pair, at: number, keys: string[]][] = [[replies, 0, []]]
  for (const [pair, at, keys] of queue) {
    const step = path[at]
    if (step === undefined) continue
    // A reference with siblings resolves to a new object each time, so only a bare one is told by its target.
    const [before, after] = [identify(pair[0], old), identify(pair[1], now)]
    const partners = seen[at]?.get(before) ?? new Set()
    if (partners.has(after)) continue
    seen[at]?.set(before, partners.add(after))
    const [was, is] = [shapeOf(before, old.schemas), shapeOf(after, now.schemas)]
    const isWildcard = step === ANY_DEPTH || step === ANY_FIELD
    if (step === ANY_DEPTH) queue.push([pair, at + 1, keys])
    if (was.items) {
      const isIndex = step === ANY_FIELD || /^\d+$/.test(step)
      queue.push([[was.items, is.items ?? UNDESCRIBED], isIndex ? at + 1 : at, keys])
    }
    const next = step === ANY_DEPTH ? at : at + 1
    if (was.additional) queue.push([[was.additional, is.additional ?? UNDESCRIBED], next, [...keys, ANY_FIELD]])
    for (const [name, field] of was.properties) {
      // A name may hold dots, as `@odata.nextLink` does, and then takes several steps of a dotted path.
      const end = isWildcard || name === step ? next : at + name.split('.').length
      if (!isWildcard && name !== path.slice(at, end).join('.')) continue
      const successor = is.properties.get(name)
      if (!successor && !isWildcard) removed.push([...keys, name].join('.'))
      else queue.push([[field, successor ?? UNDESCRIBED], end, [...keys, name]])
    }
  }
  return removed
}

const identify = (schema: Schema, { schemas }: Ir): Schema =>
  isBareReference(schema) ? resolve(schema, schemas) : schema
