// Backends take many spellings of a date or a UUID, so only text that holds none in any spelling is refused.

import type { Schema } from '@x-cli/ir'
import { own } from '@x-cli/util'

/** With or without hyphens. It may stand in braces, as .NET writes it, or in the URN of RFC 9562. */
const UUID = /(?<![\da-f-])[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}(?![\da-f])/i
const ISO_DATE = /^(\d{4})-(\d\d?)-(\d\d?)(?!\d)/
/** A whole year or a Unix time, or three numbers such as 5/1/24. */
const DATE_DIGITS = /\d{4}|\d[-/.:]\d\d?[-/.:]\d/
/** PostgREST gives a filter, such as `is.null`, the format of its column. */
const FILTER = /^(?:not\.)?is\./

/** An ISO 8601 date must be in the calendar, since JavaScript reads February 30 as a day in March. */
function isDate(text: string): boolean {
  const [, year, month = 0, day] = ISO_DATE.exec(text)?.map(Number) ?? []
  // MySQL's 0000-00-00 stands for no date.
  return year ? new Date(Date.UTC(year, month - 1, day)).getUTCMonth() === month - 1 : DATE_DIGITS.test(text)
}

const FORMATS: Record<string, (text: string) => boolean> = {
  date: isDate,
  'date-time': isDate,
  uuid: (text) => UUID.test(text),
}

/** Empty text clears a field in many APIs. A schema's own pattern, values or example count for more than its format. */
export function breaksFormat(schema: Schema, text: string): boolean {
  const test = own(FORMATS, schema.format ?? '')
  if (!test || text === '' || test(text) || FILTER.test(text)) return false
  if (schema.pattern || schema.enum || 'const' in schema) return false
  return [schema.default, ...(schema.examples ?? [])].every(
    (shown) => typeof shown !== 'string' || !shown || test(shown),
  )
}
