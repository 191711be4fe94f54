// A text that the size limit cuts is shown in parts: the same read again, without the characters already shown.

import {
  type Envelope,
  type Ir,
  type Lang,
  LINK_ARG,
  labelOf,
  type Relate,
  SELECT_ARG,
  SHOWN_ARG,
  type Tool,
} from '@x-cli/ir'
import { ifPossible, isEqual, isRecord, mapChildren, valueAt } from '@x-cli/util'
import type { Outcome, ParsedCall } from '../core/types.js'
import { capEnvelope } from '../reply/cap.js'
import { applySelection, parseSelection } from '../reply/select.js'

const WORDING = { en: 'Next page of the text', zh: '下一页文本' } satisfies Record<Lang, string>

/** Where the text lies, if the data holds nothing else. `_shown` then counts its characters, and not rows. */
export function findOnlyText(data: unknown): string[] | undefined {
  if (typeof data === 'string') return []
  const [only, second] = isRecord(data) || (Array.isArray(data) && data.length === 1) ? Object.entries(data) : []
  const keys = only && !second && findOnlyText(only[1])
  return only && keys ? [only[0], ...keys] : undefined
}

export const withoutFirstCharacters = (onlyText: unknown, count: number): unknown =>
  typeof onlyText === 'string'
    ? onlyText.slice(count)
    : mapChildren(onlyText, (inner) => withoutFirstCharacters(inner, count))

const textAt = ({ data }: Envelope, keys: string[]): unknown => valueAt(data, keys, (items, key) => items[Number(key)])

/** The first text outside a list that was cut. */
function findCutText(whole: unknown, cut: unknown): string[] | undefined {
  if (whole === cut) return undefined
  if (typeof whole === 'string') return []
  for (const [key, field] of isRecord(cut) ? Object.entries(cut) : []) {
    const keys = findCutText(valueAt(whole, [key]), field)
    if (keys) return [key, ...keys]
  }
  return undefined
}

/** A path cannot spell every name, such as one with a comma. The same part would then come again, without end. */
function canSelectAlone(data: unknown, keys: string[]): boolean {
  const picked = ifPossible(() => applySelection(data, parseSelection([keys.join('.')])).data)
  return isEqual(findOnlyText(picked), keys)
}

export interface TextPart {
  /** The result of `findOnlyText`, and how much of that text the caller has seen. */
  keys: string[] | undefined
  shown: number
  /** The same call again, with these reserved arguments. */
  relatesWith(view: Record<string, unknown>): Relate[]
}

export function relateToRest({ lang }: Ir, { tool, view }: ParsedCall<Tool>, outcome: Outcome, rest: object): Relate {
  const { select, link } = view
  const viewing = { ...(select != null && { [SELECT_ARG]: select }), ...(link != null && { [LINK_ARG]: link }) }
  return { ...labelOf(tool), desc: WORDING[lang], schema: '', args: { ...outcome.arguments, ...viewing, ...rest } }
}

/** Where `fitted` has lost the end of a text, it is cut once more, so that it tells how to go on. */
export function continueText(envelope: Envelope, fitted: Envelope, limit: number, text: TextPart): Envelope {
  const keys = text.keys ?? findCutText(envelope.data, fitted.data)
  const whole = keys && textAt(envelope, keys)
  if (!keys || typeof whole !== 'string' || whole === textAt(fitted, keys)) return fitted
  if (!text.keys && !canSelectAlone(envelope.data, keys)) return fitted
  const viewAt = (kept: number): Record<string, unknown> =>
    text.keys ? { [SHOWN_ARG]: text.shown + kept } : { [SELECT_ARG]: [keys.join('.')], [SHOWN_ARG]: kept }
  // The largest count keeps room for the real one.
  const [widest] = text.relatesWith(viewAt(whole.length))
  const offering = { ...envelope, relates: [...(widest ? [widest] : []), ...envelope.relates] }
  const cutWith = (advice?: string): Envelope => capEnvelope(offering, limit, advice)
  const kept = String(textAt(cutWith(), keys) ?? '…').length - 1
  const result = cutWith(`For the rest, call again and add ${JSON.stringify(viewAt(kept))}.`)
  const [{ args } = { args: undefined }] = text.relatesWith(viewAt(kept))
  return { ...result, relates: result.relates.map((relate, at) => (widest && at === 0 ? { ...relate, args } : relate)) }
}
