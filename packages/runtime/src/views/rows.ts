// A page that the size limit cuts is shown in parts: "Next page" asks for it again, without the rows already shown.

import { type Envelope, findRole, type Ir, type Tool } from '@x-cli/ir'
import { valueAt, withValueAt } from '@x-cli/util'
import type { Outcome } from '../core/types.js'
import { readPage } from '../discovery/paging/page.js'
import { capEnvelope } from '../reply/cap.js'
import { isEnvelope } from '../reply/envelope.js'

/** Where a reply's rows lie within the envelope's `data`. */
export function rowKeys(ir: Ir, tool: Tool, outcome: Outcome): string[] | undefined {
  const endpoint = findRole(ir, tool)?.endpoint
  const keys = endpoint && readPage(ir, endpoint, outcome.arguments, outcome).list?.keys
  return isEnvelope(outcome.body) ? keys?.slice(1) : keys
}

export function withoutFirstRows(envelope: Envelope, keys: string[] | undefined, count: number): Envelope {
  const rows = keys && valueAt(envelope.data, keys)
  if (!keys || !Array.isArray(rows)) return envelope
  return { ...envelope, data: withValueAt(envelope.data, keys, rows.slice(count)) }
}

export interface Rows {
  keys(): string[] | undefined
  /** The relates for an answer that keeps this many rows. */
  relatesAt(kept: number): Envelope['relates']
}

export function hasLostRows(whole: Envelope, fitted: Envelope, rows: Rows | undefined): boolean {
  const keys = rows?.keys()
  return keys !== undefined && valueAt(whole.data, keys) !== valueAt(fitted.data, keys)
}

/** Cuts an envelope to size, so that its "Next page" goes on at the first row left out. */
export function cutRows(envelope: Envelope, limit: number, rows: Rows | undefined): Envelope {
  let fitted = capEnvelope(envelope, limit)
  const keys = fitted === envelope ? undefined : rows?.keys()
  if (!rows || !keys) return fitted
  const countIn = ({ data }: Envelope): number => {
    const list = valueAt(data, keys)
    return Array.isArray(list) ? list.length : 0
  }
  // The relates take room themselves, so this repeats until the count holds.
  for (let promised = countIn(envelope); countIn(fitted) !== promised; ) {
    const kept = countIn(fitted)
    // With no row shown, the same call again would get no further.
    if (kept === 0) return { ...fitted, relates: [] }
    if (kept > promised) return { ...fitted, relates: withFirstOf(rows.relatesAt(kept), fitted.relates) }
    promised = kept
    fitted = capEnvelope({ ...envelope, relates: rows.relatesAt(kept) }, limit)
  }
  return fitted
}

/** Fewer relates left room for more rows: the same ones again, but the first with its new count. */
const withFirstOf = ([first]: Envelope['relates'], fitting: Envelope['relates']): Envelope['relates'] =>
  fitting.map((relate, at) => (at === 0 && first ? { ...relate, args: first.args } : relate))
