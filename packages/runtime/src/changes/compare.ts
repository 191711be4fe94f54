// Whether a backend's value is the one that was sent, beyond case, spacing or format.

import { isEqual, isRecord, own } from '@x-cli/util'
import { isScalar } from './address.js'

const DATE = /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:[.,]\d+)? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/i
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i
const [MINUTE, HOUR] = [60_000, 3_600_000]
/** A float column keeps about seven digits. */
const FLOAT_PRECISION = 1e-6

/** Backends give null, an empty text, zero or false for a field that has no value. */
export const isEmpty = (value: unknown): boolean =>
  !value || (typeof value === 'object' && !isScalar(value) && Object.keys(value).length === 0)

interface Moment {
  ms: number
  day?: string
  hasZone: boolean
  /** It has no time, or the first or last second of its day. */
  isWholeDay: boolean
}

function parseMoment(value: unknown): Moment | undefined {
  const text = String(value).trim()
  if (/^\d{10}(\d{3})?$/.test(text)) return { ms: Number(text.padEnd(13, '0')), hasZone: true, isWholeDay: false }
  const [, year, month, date, time = '00:00', zone] = DATE.exec(text) ?? []
  if (!year) return undefined
  const day = `${year}-${month}-${date}`
  const offset = zone && /\d/.test(zone) ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : '00'}` : 'Z'
  const isWholeDay = /^(00:00(:00)?|23:59:59)$/.test(time)
  return { ms: Date.parse(`${day}T${time}${offset}`), day, hasZone: zone !== undefined, isWholeDay }
}

export const isTime = (value: unknown): boolean => typeof value === 'string' && DATE.test(value)

function isSameMoment(sent: Moment, got: Moment): boolean {
  const gap = Math.abs(sent.ms - got.ms)
  // Gitea moves a due date to the end of its day.
  if (gap <= 1000 || (sent.day === got.day && got.isWholeDay)) return true
  // A time without a zone is read in the server's own.
  return !(sent.hasZone && got.hasZone) && gap <= 14 * HOUR && gap % (15 * MINUTE) === 0
}

const parseNumber = (value: unknown): number | undefined => {
  const text = String(value).trim().toLowerCase()
  return text === 'true' ? 1 : text === 'false' ? 0 : NUMBER.test(text) ? Number(text) : undefined
}

/** Leaves letters and digits, so that `#F00` is `ff0000`, and `<p>A &amp; B</p>` is `A & B`. */
const foldText = (value: unknown): string =>
  String(value)
    .normalize('NFKD')
    .toLowerCase()
    .replace(/^#([\da-f])([\da-f])([\da-f])$/, '$1$1$2$2$3$3')
    .replace(/<\/?[a-z][^<>]*>|&#?\w+;|^https?:\/\//g, '')
    .replace(/[^\p{L}\p{N}]/gu, '')

function matchesScalar(sent: unknown, got: unknown): boolean {
  if (String(sent) === String(got)) return true
  const [one, other] = [parseMoment(sent), parseMoment(got)]
  if (one && other && (one.day ?? other.day)) return isSameMoment(one, other)
  const [a, b] = [parseNumber(sent), parseNumber(got)]
  if (a !== undefined && b !== undefined) {
    if (Number.isInteger(a) && Number.isInteger(b))
      return a === b && (Number.isSafeInteger(a) || /[.e]/i.test(`${sent}${got}`))
    return Math.abs(a - b) <= Math.abs(a) * FLOAT_PRECISION
  }
  // An id may come back as the record's address, and a name as its full path.
  const lastStep = (value: unknown): string | undefined => /\/([^/]+)\/?$/.exec(String(value))?.[1]
  return foldText(sent) === foldText(got) || lastStep(got) === String(sent) || lastStep(sent) === String(got)
}

/**
 * True where the backend shows what was sent, and false where it shows another value. Undefined where the two cannot be
 * compared, as a code and its name cannot. With `mayAdd`, a list may have gained items.
 */
export function compareValues(sent: unknown, got: unknown, mayAdd = false): boolean | undefined {
  if (got === undefined) return undefined
  if (isEmpty(sent) && isEmpty(got)) return true
  if (sent == null || got === null) return /^(0001-01-01|0000-00-00|1970-01-01)/.test(String(got))
  if (Array.isArray(sent)) return Array.isArray(got) ? compareLists(sent, got, mayAdd) : undefined
  if (Array.isArray(got)) return undefined
  if (!isScalar(sent)) return isScalar(got) ? undefined : compareFields(sent, got, mayAdd)
  if (!isScalar(got)) return compareReference(sent, got)
  if (matchesScalar(sent, got)) return true
  const kinds = [sent, got].map((value) => (parseMoment(value)?.day ? 'date' : typeof parseNumber(value)))
  const areTexts = typeof sent === 'string' && typeof got === 'string' && !kinds.includes('date')
  return areTexts || kinds[0] === kinds[1] || got === '' ? false : undefined
}

function compareFields(sent: unknown, got: unknown, mayAdd: boolean): boolean | undefined {
  if (!isRecord(sent) || !isRecord(got)) return undefined
  const results = Object.entries(sent).map(([name, value]) => compareValues(value, own(got, name), mayAdd))
  return results.includes(false) ? false : results.includes(true) || undefined
}

/** An id or a name that comes back as the record that it stands for. */
function compareReference(sent: unknown, got: unknown): boolean | undefined {
  if (!isRecord(got)) return undefined
  const scalars = Object.entries(got).filter(([, value]) => isScalar(value) && typeof value !== 'boolean')
  if (scalars.some(([, value]) => matchesScalar(sent, value))) return true
  const names = parseNumber(sent) === undefined ? /^(id|login|username|slug|name|key)$/ : /^id$/
  return scalars.some(([name, value]) => names.test(name) && typeof value === typeof sent) ? false : undefined
}

/** Long lists are compared item by item with each other, which would take too long. */
const MAX_COMPARED_ITEMS = 200

/** Order and repeats do not count, since many lists are sets. */
function compareLists(sent: unknown[], got: unknown[], mayAdd: boolean): boolean | undefined {
  if (Math.max(sent.length, got.length) > MAX_COMPARED_ITEMS) return undefined
  const table = sent.map((item) => got.map((other) => compareValues(item, other, mayAdd)))
  if (table.some((row) => row.every((result) => result === false))) return false
  if (!mayAdd && got.some((_, at) => table.every((row) => row[at] === false))) return false
  return table.every((row) => row.includes(true)) || undefined
}

/** Strict, for two values that both came from the backend. Only a time may be written in another way. */
export const isUnchanged = (one: unknown, other: unknown): boolean =>
  isEqual(one, other, (a, b) => {
    if (!isScalar(a) || !isScalar(b)) return a == null && b == null
    const [first, second] = [parseMoment(a), parseMoment(b)]
    return String(a) === String(b) || (first?.day !== undefined && first.ms === second?.ms)
  })
