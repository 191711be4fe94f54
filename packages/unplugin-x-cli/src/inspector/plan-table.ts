// A plan or a journal as rows of records, with their old and new values.
import type { Plan, PlannedChange } from '@x-cli/ir'
import {
  countBy,
  formatCounts,
  formatName,
  formatRecord,
  formatValue,
  groupChanges,
  type JournalWrite,
} from '@x-cli/runtime'
import { stringifyJson } from '@x-cli/wire'
import type { ChangeRow, ChangeTable } from './protocol.js'

const MAX_VALUE_CHARS = 5000
/** A change is unusual if at most one in this many is like it. */
const RARITY = 10

/** With `earlier`, the changes that were not in that plan are marked. */
export function tabulatePlan({ changes, complete, reason, sent_as_reads }: Plan, earlier?: Plan): ChangeTable {
  const known = earlier && new Set(earlier.changes.map((change) => stringifyJson(change)))
  return {
    rows: tabulate(changes, (change) => (known && !known.has(stringifyJson(change)) ? ['changed'] : [])),
    incomplete: complete ? undefined : (reason ?? ''),
    sentAsReads: sent_as_reads && formatCounts(Object.entries(sent_as_reads)),
  }
}

export function tabulateJournal(writes: JournalWrite[]): ChangeTable {
  const made = writes.filter(({ verdict }) => verdict !== 'failed')
  return { rows: tabulate(made, ({ verdict }) => (verdict === 'unknown' ? ['unknown'] : [])), isWritten: true }
}

function tabulate<Change extends PlannedChange>(
  changes: Change[],
  mark: (change: Change) => ChangeRow['marks'],
): ChangeRow[] {
  const unusual = findUnusual(changes)
  return changes.map((change, at) => ({
    number: at + 1,
    tool: change.tool,
    record: formatRecord(change, MAX_VALUE_CHARS),
    fields: listFields(change),
    marks: [
      ...mark(change),
      ...(unusual.has(change) ? (['unusual'] as const) : []),
      ...(change.undoable ? [] : (['final'] as const)),
    ],
    reason: change.reason,
  }))
}

function listFields({ effect, before, after = {}, lost = [] }: PlannedChange): ChangeRow['fields'] {
  const format = (value: unknown): string => formatValue(value, MAX_VALUE_CHARS)
  if (effect === 'delete') return [{ name: '', before: before && format(before), removal: 'deleted' }]
  return Object.entries(after).map(([name, value]) => ({
    name: formatName(name),
    before: before && Object.hasOwn(before, name) ? format(before[name]) : undefined,
    ...(lost.includes(name) ? { removal: 'lost' } : { after: format(value) }),
  }))
}

/** The changes of a rare kind, and those with another old or new value where nearly all of their kind agree. */
function findUnusual(changes: PlannedChange[]): Set<PlannedChange> {
  const groups = groupChanges(changes)
  const largest = groups[0]?.length ?? 0
  return new Set(
    groups.flatMap((group) => {
      if (group.length * RARITY <= largest) return group
      return (['before', 'after'] as const).flatMap((side) =>
        Object.keys(group[0]?.[side] ?? {}).flatMap((name) =>
          findExceptions(group, (change) => stringifyJson(change[side]?.[name] ?? null)),
        ),
      )
    }),
  )
}

function findExceptions(group: PlannedChange[], readValue: (change: PlannedChange) => string): PlannedChange[] {
  const [usual] =
    [...countBy(group, readValue)].find(([, count]) => (group.length - count) * RARITY <= group.length) ?? []
  return usual === undefined ? [] : group.filter((change) => readValue(change) !== usual)
}
