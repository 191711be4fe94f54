// A plan as a model reads it: counts by tool and field, an example of each kind, and the odd ones out.

import { APPLY_ARG, PLAN_ARG, type Plan, type PlannedChange } from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import {
  countBy,
  formatCounts,
  formatFields,
  formatName,
  formatRecord,
  groupChanges,
} from '../../pipeline/plans/table.js'
import { shorten } from '../../reply/shrink.js'

/** With the first and last lines, that is within 300 tokens. A character beyond ASCII counts as three. */
const MAX_SIZE = 560
const MAX_VALUE_LENGTH = 30
const MAX_LINE_LENGTH = 150
const MAX_LISTED = 4
const EXAMPLES = 3
/** A value that fewer than this share of a group has is odd. */
const ODD_SHARE = 0.1

const measure = (line: string): number => line.length + 2 * (line.match(/\P{ASCII}/gu)?.length ?? 0)

const formatExample = (change: PlannedChange, lead: string): string =>
  `${lead}${formatRecord(change, MAX_VALUE_LENGTH)} ${formatFields(change, 'en', MAX_VALUE_LENGTH).join(', ')}`.trimEnd()

function formatHeading(group: PlannedChange[]): string {
  const { tool, after = {}, before, lost = [], undoable } = group[0] as PlannedChange
  const list = (names: string[]): string =>
    names.slice(0, MAX_LISTED).map(formatName).join(', ') + (names.length > MAX_LISTED ? ', …' : '')
  const fields = Object.keys(after).filter((name) => !lost.includes(name))
  const isIdle = before && group[0]?.effect === 'write' && Object.keys(after).length === 0
  const facts = [isIdle ? 'no change' : list(fields), lost.length > 0 && `loses ${list(lost)}`, !undoable && 'no undo']
  const said = facts.filter(Boolean).join('; ')
  return `${tool} ×${group.length}${said && ` (${said})`}`
}

/** Where nearly all of a group have one old or new value in a field, those that have another. */
function findOdd(group: PlannedChange[]): PlannedChange[] {
  const odd = Object.keys(group[0]?.after ?? {}).flatMap((name) =>
    (['after', 'before'] as const).flatMap((side) => {
      const read = (change: PlannedChange): string => stringifyJson({ value: change[side]?.[name] })
      const counts = countBy(group, read)
      const rare = group.filter((change) => (counts.get(read(change)) ?? 0) < group.length * ODD_SHARE)
      return rare.length < group.length * ODD_SHARE ? rare : []
    }),
  )
  return [...new Set(odd)]
}

export const explainApply = (id: string, hasScripts: boolean): string =>
  `To make them: ${hasScripts ? `run_script {"apply":"${id}"}` : `repeat the call with ${APPLY_ARG}: "${id}" in place of ${PLAN_ARG}`}`

export function summarizePlan({ id, complete, reason, changes, sent_as_reads }: Plan, hasScripts = true): string {
  const groups = groupChanges(changes)
  // Each line has its place in the text, and a rank by which it gets room.
  const candidates = groups.flatMap((group, at) => {
    const odd = findOdd(group)
    const usual = group.filter((change) => !odd.includes(change)).slice(0, EXAMPLES)
    const isFirstOfTool = groups.findIndex((other) => other[0]?.tool === group[0]?.tool) === at
    return [
      { group, rank: isFirstOfTool ? 0 : 1, line: formatHeading(group) },
      ...usual.map((change, nth) => ({ group, rank: nth === 0 ? 2 : 4 + nth, line: formatExample(change, '  ') })),
      ...odd.slice(0, EXAMPLES).map((change, nth) => ({
        group,
        rank: nth === 0 ? 2 : 3,
        line: formatExample(change, `  odd (${nth + 1} of ${odd.length}): `),
      })),
    ].map((each) => ({ ...each, line: shorten(each.line, MAX_LINE_LENGTH) }))
  })
  const [kept, told] = [new Set<object>(), new Set<object>()]
  let room = MAX_SIZE - measure(reason ?? '')
  for (const candidate of candidates.toSorted((a, b) => a.rank - b.rank)) {
    if (measure(candidate.line) > room || (candidate.rank > 1 && !told.has(candidate.group))) continue
    room -= measure(candidate.line) + 1
    kept.add(candidate)
    told.add(candidate.group)
  }
  const untold = groups.filter((group) => !told.has(group)).flat().length
  return [
    `Plan of ${changes.length} ${changes.length === 1 ? 'change' : 'changes'}, none made yet.`,
    ...candidates.filter((candidate) => kept.has(candidate)).map(({ line }) => line),
    untold > 0 && `And ${untold} of other kinds.`,
    !complete && `Incomplete, so it may write more. ${reason}`,
    sent_as_reads && `Sent as reads: ${formatCounts(Object.entries(sent_as_reads))}`,
    changes.length > 0 && explainApply(id, hasScripts),
  ]
    .filter(Boolean)
    .join('\n')
}
