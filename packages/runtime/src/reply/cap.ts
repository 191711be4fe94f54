import { type Envelope, SELECT_ARG } from '@x-cli/ir'
import { valueAt } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { fieldHint } from './fields.js'
import { byteLength, type Cut, jsonLength, shorten, shrink } from './shrink.js'

export const DEFAULT_MAX_CHARS = 40_000
/** A lower cap would leave no room to say what was cut. */
const MIN_LIMIT = 500
const MAX_NOTICE_LENGTH = 900
const NAMED_CUTS = 3

/** An envelope whose JSON takes at most `maxChars` bytes, and whose `meta.truncated` says what is missing, and then `advice`. */
export function capEnvelope(envelope: Envelope, maxChars: number = DEFAULT_MAX_CHARS, advice?: string): Envelope {
  const limit = Math.max(maxChars, MIN_LIMIT)
  if (byteLength(stringifyJson(envelope)) <= limit) return envelope
  const frame = frameOf(envelope, limit)
  const noticeRoom = Math.min(MAX_NOTICE_LENGTH, Math.floor(limit / 3))
  const room = limit - jsonLength(frame, limit) - noticeRoom - ',"truncated":'.length
  const cuts: Cut[] = []
  const data = shrink(envelope.data, room, '', cuts)
  const notice = [envelope.meta.truncated, describeCuts(cuts, envelope.data, limit, advice)].filter(Boolean).join(' ')
  return { ...frame, data, meta: { ...frame.meta, truncated: shorten(notice, noticeRoom) } }
}

/** All but the data, each part held to its share. */
function frameOf({ error, meta, relates }: Envelope, limit: number): Envelope {
  const share = Math.floor(limit / 6)
  const fits = (value: unknown): boolean => jsonLength(value, share) <= share
  const { status, truncated: _, ...details } = meta
  const code = error && shorten(error.code, share / 2)
  const fitting = relates.filter((_relate, index) => fits(relates.slice(0, index + 1)))
  // The first may be the way to the rows that are cut, and needs no schema for that.
  const bare = relates
    .slice(0, 1)
    .filter((relate) => relate?.args)
    .map((relate) => ({ ...relate, schema: '' }))
  return {
    data: null,
    error: error && (fits(error) ? error : { code: code as string, message: shorten(error.message, share >> 1) }),
    meta: { ...(status !== undefined && { status }), ...(shrink(details, share >> 1, '', []) as object) },
    relates: fitting.length > 0 ? fitting : bare.filter(() => jsonLength(bare, limit) <= 2 * share),
  }
}

function describeCuts(cuts: Cut[], data: unknown, limit: number, advice?: string): string {
  const [first] = cuts
  if (!first) return `The error, headers or relates were cut to fit ${limit} bytes.`
  const named = cuts
    .slice(0, NAMED_CUTS)
    .map(({ path, kept, total, unit }) => `${shorten(path, 80) || 'data'} has the first ${kept} of ${total} ${unit}`)
  if (cuts.length > NAMED_CUTS) named.push(`${cuts.length - NAMED_CUTS} more values are cut`)
  const summary = `Cut to fit ${limit} bytes: ${named.join('; ')}.`
  if (advice) return `${summary} ${advice}`
  if (typeof data === 'string') return `${summary} Ask for a smaller part, or raise the server's --max-reply-chars.`
  const list = cuts.find(({ unit }) => unit === 'items')
  if (!list) return `${summary} Pick fields with ${SELECT_ARG}.${fieldHint(data)}`
  const items = list.path ? valueAt(data, list.path.split('.'), ([first], key) => valueAt(first, [key])) : data
  const example = list.path && ` (${shorten(list.path, 80)}.FIELD)`
  return `${summary} Pick fields with ${SELECT_ARG}${example}, or filter or page the request.${fieldHint(items)}`
}
