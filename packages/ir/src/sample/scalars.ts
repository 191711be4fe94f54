// Candidates for a value that holds no others. Each `variant` gives another, where the schema has room.
import { own } from '@x-cli/util'
import type { Schema } from '../schema.js'

const MAX_TEXT_LENGTH = 10_000
const EXAMPLE_BY_FORMAT: Record<string, string> = {
  'date-time': '2025-01-31T09:00:00Z',
  date: '2025-01-31',
  time: '09:00:00Z',
  duration: 'PT1H',
  email: 'ada@example.com',
  hostname: 'example.com',
  uri: 'https://example.com',
  url: 'https://example.com',
  uuid: '3f2b8c1e-5d4a-4e6f-9a7b-0c1d2e3f4a5b',
  ipv4: '192.0.2.1',
  ipv6: '2001:db8::1',
  byte: 'aGk=',
  int64: '1',
  uint64: '1',
}
const FORMAT_BY_NAME: [RegExp, string][] = [
  [/e-?mail$/i, 'email'],
  [/(url|uri|href)$/i, 'uri'],
  [/[ug]uid$/i, 'uuid'],
]
const DATE = String.raw`\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])`
const TIME = String.raw`([01]\d|2[0-3]):[0-5]\d:[0-6]\d(\.\d+)?(Z|[+-]\d\d:\d\d)`
const FORMATS: Record<string, RegExp> = {
  date: new RegExp(`^${DATE}$`),
  time: new RegExp(`^${TIME}$`, 'i'),
  'date-time': new RegExp(`^${DATE}T${TIME}$`, 'i'),
  email: /^[^\s@]+@[^\s@.]+(\.[^\s@.]+)+$/,
  hostname: /^[a-z\d][a-z\d.-]*$/i,
  uri: /^[a-z][a-z\d+.-]*:[\w!#-;=?@[\]~]*$/i,
  uuid: /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i,
  ipv4: /^\d{1,3}(\.\d{1,3}){3}$/,
  ipv6: /^[\da-f.]*:[\da-f:.]+$/i,
}

/** The strict form, which any validator takes. */
export const hasFormat = (text: string, format = ''): boolean => own(FORMATS, format)?.test(text) ?? true

/** Numbers near 1, or else near the schema's bounds. */
export function proposeNumbers(schema: Schema, variant: number): number[] {
  const step = schema.multipleOf ?? 1
  const least = Math.max(schema.minimum ?? -Infinity, schema.exclusiveMinimum ?? -Infinity)
  const most = Math.min(schema.maximum ?? Infinity, schema.exclusiveMaximum ?? Infinity)
  const nearest = Math.ceil(Math.min(Math.max(1, least), most) / step) + variant
  const multiples = [0, 1, -1, 2, -2, 3, 4].map((offset) => (nearest + offset) * step)
  // Many validators divide without a tolerance, and 0.07 / 0.01 is not 7.
  return [...multiples.filter((value) => Number.isInteger(value / step)), (least + most) / 2, nearest * step].filter(
    Number.isFinite,
  )
}

/** Text in the field's format, or else its name. A request's text is ASCII, for headers, and has no number at first. */
export function proposeTexts(schema: Schema, name: string, variant: number, isRequest: boolean): string[] {
  const { format, minLength = 0, maxLength = Infinity } = schema
  const formatted = own(EXAMPLE_BY_FORMAT, format ?? FORMAT_BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? '')
  const length = Math.min(minLength, MAX_TEXT_LENGTH)
  const number = String(variant + 1)
  const word = (isRequest ? name.replace(/[^\w-]/g, '') : name) || 'text'
  const stem = word.slice(0, Math.max(maxLength - number.length - 1, 0))
  return [
    ...(formatted ? [vary(formatted, variant)] : []),
    ...(isRequest && variant === 0 ? [word.padEnd(length, 'x').slice(0, maxLength)] : []),
    ...[`${stem}-${number}`, stem + number, number].map((text) => text.padStart(length, '0')),
    '',
  ]
}

/** The formats that serve as ids differ by variant. */
function vary(text: string, variant: number): string {
  if (text === EXAMPLE_BY_FORMAT.uuid) return text.slice(0, -12) + String(variant + 1).padStart(12, '0')
  if (/^\d+$/.test(text)) return String(variant + 1)
  return variant === 0 ? text : text.replace(/@|\.com$/, `${variant + 1}$&`)
}
