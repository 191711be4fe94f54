// JSON whose numbers keep their digits: integers beyond 2^53 are `bigint`, and longer decimals `LongDecimal`.

/** V8 skips through a text for a pattern that is written out, ten times as fast as for one with a count. */
const MANY_DIGITS = new RegExp(`\\d${'[\\d.]'.repeat(15)}`)
const LONG_EXPONENT = /\d[eE][+-]?\d{3}(?![\w"-])/
/** A number that a double may not hold, where a JSON value could stand. It may still lie inside a string. */
const LONG_NUMBER =
  /[-\d](?<=(?:^|[\s:,[]).)(?:[\d.]{15,1000}(?:[eE][+-]?\d+)?|[\d.]*[eE][+-]?\d{3,})(?=\s*(?:[,\]}]|$))/g

/** Long numbers pass through native JSON as strings that begin with this, which no data can foresee. */
const newMark = (): string => `number${Math.random().toString(36).slice(2)}:`

/** Set while `stringifyJson` runs. It is global, since a value may come from another bundle's copy of this file. */
const WRITING: unique symbol = Symbol.for('x-cli.writingJson')
const shared = globalThis as { [WRITING]?: { mark?: string } | undefined }

function markedDigits(digits: unknown): string | undefined {
  const writing = shared[WRITING]
  if (!writing) return undefined
  writing.mark ??= newMark()
  return writing.mark + String(digits)
}

/** A decimal with more digits than a double holds. It counts as the nearest number, and is written out whole. */
export class LongDecimal extends Number {
  readonly #digits: string

  constructor(digits: string) {
    super(digits)
    this.#digits = digits
  }

  override toString(): string {
    return this.#digits
  }

  toJSON(): unknown {
    const { rawJSON = Number } = JSON as { rawJSON?: (text: string) => unknown }
    return markedDigits(this.#digits) ?? rawJSON(this.#digits)
  }
}

/** False where `JSON.parse` would lose no digit. */
export const mayHoldLongNumber = (text: string): boolean => MANY_DIGITS.test(text) || LONG_EXPONENT.test(text)

export function parseJson(text: string, toDecimal = (digits: string) => new LongDecimal(digits)): unknown {
  const value: unknown = JSON.parse(text)
  if (!mayHoldLongNumber(text)) return value
  const mark = newMark()
  const isInString = stringTracker(text)
  const marked = text.replace(LONG_NUMBER, (digits: string, offset: number) =>
    fitsDouble(digits) || isInString(offset) ? digits : `"${mark}${digits}"`,
  )
  if (marked.length === text.length) return value
  return JSON.parse(marked, (_key, inner: unknown) => {
    if (typeof inner !== 'string' || !inner.startsWith(mark)) return inner
    const digits = inner.slice(mark.length)
    return /[.e]/i.test(digits) ? toDecimal(digits) : BigInt(digits)
  })
}

/** C prints the double 0.1 as 0.10000000000000001, so a decimal fits if its double can be written that way. */
function fitsDouble(text: string): boolean {
  const number = Number(text)
  if (!/[.e]/i.test(text)) return Number.isSafeInteger(number)
  if (String(number) === text) return true
  const significant = (written: string): string => written.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '')
  const digits = significant(text)
  if (digits === significant(String(number))) return true
  return digits.length > 0 && digits.length <= 17 && digits === significant(number.toPrecision(digits.length))
}

/** Tells whether an offset of valid JSON lies inside a string. Offsets must be asked in rising order. */
function stringTracker(text: string): (offset: number) => boolean {
  let position = 0
  let inside = false
  return (offset) => {
    for (; position < offset; position++) {
      if (text[position] === '\\') position++
      else if (text[position] === '"') inside = !inside
    }
    return inside
  }
}

export function stringifyJson(value: unknown, indent?: number): string {
  const outer = shared[WRITING]
  const writing: { mark?: string } = {}
  shared[WRITING] = writing
  try {
    const json = markedJson(value, indent)
    return writing.mark ? json.replace(new RegExp(`"${writing.mark}([^"]+)"`, 'g'), '$1') : json
  } finally {
    shared[WRITING] = outer
  }
}

function markedJson(value: unknown, indent: number | undefined): string {
  try {
    return JSON.stringify(value, null, indent) ?? 'null'
  } catch {
    return JSON.stringify(value, (_key, inner) => (typeof inner === 'bigint' ? markedDigits(inner) : inner), indent)
  }
}
