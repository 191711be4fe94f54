// What a call would write or wrote, and the Apply or Undo that can follow it.
import { type Envelope, type Plan, takePlan } from '@x-cli/ir'
import { formatName, formatValue, type JournalWrite } from '@x-cli/runtime'
import { InputError } from '@x-cli/util'
import { tabulateJournal, tabulatePlan } from './plan-table.js'
import type { CallRequest, ChangeRow, Changes, ChangeTable } from './protocol.js'
import type { Words } from './words/index.js'

const MAX_KEPT = 100
const MAX_VALUE_CHARS = 500

/** A request, and whether it applies an earlier call's plan or undoes its run. */
export interface FollowUp {
  request: CallRequest
  plan?: Plan
  isUndo?: boolean
}

/** Keeps each call's backend, token and role, so that its Apply or Undo goes there whatever the page shows by then. */
export class FollowUps {
  /** By the id of the call that they would follow. */
  readonly #offered = new Map<string, FollowUp>()

  /** Says what can follow the call. */
  offer(id: string, { request, isUndo }: FollowUp, { meta }: Envelope, table?: ChangeTable): Changes['next'] {
    if (!table?.rows.length) return undefined
    // An Undo below an undo that broke off would read as a retry, and do the opposite.
    if (table.isWritten && (isUndo || !table.rows.some(mayBeUndone))) return undefined
    const undo = { code: `return undo(${JSON.stringify(meta.run)})`, readOnly: false }
    this.#offered.set(
      id,
      table.isWritten ? { request: { ...request, action: undo }, isUndo: true } : { request, plan: meta.plan, isUndo },
    )
    for (const old of [...this.#offered.keys()].slice(0, -MAX_KEPT)) this.#offered.delete(old)
    return { kind: table.isWritten ? 'undo' : 'apply', target: request.target ?? '' }
  }

  resolve(given: CallRequest, words: Words): FollowUp {
    const { follows, questionId, confirm, planId } = given
    if (follows === undefined || questionId) return { request: given }
    const offered = this.#offered.get(follows)
    if (!offered) throw new InputError(words.callGone)
    return { ...offered, request: { ...offered.request, isPlan: false, confirm, planId: planId ?? offered.plan?.id } }
  }
}

/** A write with old values is undone in part: a masked field keeps its new value, and the others are restored. */
const mayBeUndone = ({ marks, fields }: ChangeRow): boolean =>
  !marks.includes('final') || fields.some(({ before, removal }) => before !== undefined && removal !== 'deleted')

export function describeChanges(
  { data, error, meta }: Envelope,
  writes: JournalWrite[],
  { plan: earlier, isUndo }: Partial<FollowUp> = {},
): Changes {
  const [plan] = takePlan(meta)
  const format = (value: unknown): string => formatValue(value, MAX_VALUE_CHARS)
  const undone = isUndo && !error && (data as { restored: number; skipped: JournalWrite[] })
  const written = writes.length > 0 ? tabulateJournal(writes) : undefined
  return {
    table: written ?? (plan && tabulatePlan(plan, earlier)),
    // A backend that answers with an envelope may have put anything in `meta`.
    notApplied: Array.isArray(meta.not_applied)
      ? meta.not_applied.map((one) => [
          String(one?.tool),
          formatName(String(one?.field)),
          format(one?.sent),
          format(one?.got),
        ])
      : undefined,
    undone: undone
      ? {
          restored: undone.restored,
          skipped: undone.skipped.map(({ tool, arguments: args, reason = '' }) => [tool, format(args), reason]),
        }
      : undefined,
  }
}
