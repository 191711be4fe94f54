// A plan as a person reads it. Each value is one line of JSON, so a backend's text cannot pass for a row of its own.

import { BODY_ARG, type Lang, type Plan, type PlannedChange } from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import { shorten } from '../../reply/shrink.js'
import { escapeInvisible } from '../rules/ask.js'

const WORDS = {
  en: {
    heading: (count: number) => `${count} ${count === 1 ? 'change' : 'changes'}`,
    someFinal: (count: number) => `once made, ${count} cannot be taken back (!)`,
    deleted: 'deleted',
    unchanged: 'no change',
    lost: 'lost',
    more: (count: number) => `… and ${count} more`,
    incomplete: 'The run goes on after these, and may write more.',
    sent: 'Already sent, since they seem only to read:',
  },
  zh: {
    heading: (count: number) => `${count} 项更改`,
    someFinal: (count: number) => `其中 ${count} 项执行后无法恢复 (!)`,
    deleted: '删除',
    unchanged: '无变化',
    lost: '将丢失',
    more: (count: number) => `……另有 ${count} 项`,
    incomplete: '此后还会继续运行，并可能写入更多内容。',
    sent: '以下请求看起来只是读取，已经发送：',
  },
} satisfies Record<Lang, unknown>

/** A question must fit in a dialog. */
const MAX_ROWS = 40
const MAX_VALUE_LENGTH = 80
const MAX_COLUMN_WIDTH = 48

export const formatValue = (value: unknown, maxLength = MAX_VALUE_LENGTH): string =>
  escapeInvisible(shorten(stringifyJson(value ?? null), maxLength))

export const formatName = (name: string): string =>
  /^[\p{L}\p{N}_.$-]{1,40}$/u.test(name) ? name : formatValue(name, 40)

/** The arguments that pick the record, and its title. */
export function formatRecord({ arguments: args, label, after }: PlannedChange, maxLength?: number): string {
  const picking = Object.entries(args).filter(([name]) => name !== BODY_ARG || !after)
  const words = picking.map(([name, value]) => `${formatName(name)}=${formatValue(value, maxLength)}`)
  // The record's id may lie in the body, where it is no change.
  const id = after && !('id' in after) ? Object(args[BODY_ARG]).id : undefined
  if (id !== undefined && String(id) !== String(args.id)) words.push(`id=${formatValue(id, maxLength)}`)
  return [...words, ...(label ? [formatValue(label, maxLength)] : [])].join(' ')
}

export function formatFields(change: PlannedChange, lang: Lang, maxLength?: number): string[] {
  const { effect, before, after, lost = [] } = change
  const words = WORDS[lang]
  if (effect === 'delete') return [words.deleted]
  const fields = Object.entries(after ?? {}).map(([name, value]) => {
    const old = before && Object.hasOwn(before, name) ? `${formatValue(before[name], maxLength)} → ` : ''
    return `${formatName(name)}: ${old}${lost.includes(name) ? words.lost : formatValue(value, maxLength)}`
  })
  return fields.length === 0 && before ? [words.unchanged] : fields
}

/** Changes with the same tool and fields, the largest group first. */
export function groupChanges(changes: PlannedChange[]): PlannedChange[][] {
  const groups = new Map<string, PlannedChange[]>()
  for (const change of changes) {
    const key = JSON.stringify([change.tool, Object.keys(change.after ?? {}).sort(), change.lost, change.undoable])
    groups.set(key, groups.get(key) ?? [])
    groups.get(key)?.push(change)
  }
  return [...groups.values()].sort((a, b) => b.length - a.length)
}

export const formatCounts = (counts: Iterable<[string, number]>): string =>
  Array.from(counts, ([name, count]) => `${name} ×${count}`).join(', ')

export function countBy<Item>(items: Item[], name: (item: Item) => string): Map<string, number> {
  const counts = new Map<string, number>()
  for (const item of items) counts.set(name(item), (counts.get(name(item)) ?? 0) + 1)
  return counts
}

/** Rows are taken from each group in turn, so that no kind of change is hidden behind a common one. */
function chooseRows(changes: PlannedChange[], maxRows: number): PlannedChange[] {
  const ranks = new Map(groupChanges(changes).flatMap((group) => group.map((change, at) => [change, at] as const)))
  const chosen = new Set(changes.toSorted((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0)).slice(0, maxRows))
  return changes.filter((change) => chosen.has(change))
}

export function renderPlanTable(plan: Omit<Plan, 'id'>, lang: Lang, maxRows = MAX_ROWS): string {
  const { changes, complete, sent_as_reads } = plan
  const words = WORDS[lang]
  const final = changes.filter(({ undoable }) => !undoable).length
  const counts = formatCounts(countBy(changes, ({ tool }) => tool))
  const rows = chooseRows(changes, maxRows).map((change) => [
    `${change.undoable ? ' ' : '!'} ${change.tool}`,
    formatRecord(change),
    formatFields(change, lang).join(', '),
  ])
  const widths = [0, 1].map((at) => Math.min(MAX_COLUMN_WIDTH, Math.max(...rows.map((row) => row[at]?.length ?? 0))))
  return [
    [`${words.heading(changes.length)}${counts && `: ${counts}`}`, final > 0 && words.someFinal(final)]
      .filter(Boolean)
      .join('; '),
    !complete && words.incomplete,
    ...rows.map((row) =>
      row
        .map((cell, at) => cell.padEnd(widths[at] ?? 0))
        .join('  ')
        .trimEnd(),
    ),
    changes.length > rows.length && words.more(changes.length - rows.length),
    sent_as_reads && `${words.sent} ${formatCounts(Object.entries(sent_as_reads))}`,
  ]
    .filter(Boolean)
    .join('\n')
}
