// Where a field's name is a value and no key: in histories, lists of attributes, and reports with columns and rows.

import { foldSpelling, isRecord, mapChildren, memoize, splitLevels } from '@x-cli/util'

type Fields = Record<string, unknown>
/** Gives the marker for a value. `row` is its place in a table. */
type Take = (value: unknown, row?: number) => unknown

const MAX_NAME_LENGTH = 100
/** Whole names would make a pattern so long that V8 does not optimise it. */
const ENDING_LENGTH = 4

/** Every text of a reply is tested, and this rules nearly all of them out before they are folded. */
const createEndingTest = memoize((names: string[]) => {
  const endings = names.map((name) => (name.match(/[\p{L}\p{N}]/gu) ?? []).slice(-ENDING_LENGTH).join('[\\s_.-]*'))
  return new RegExp(`(?:${[...new Set(endings)].join('|')})["'\\]\\s]*$`, 'i')
})

/** Whether a text is one of the folded names, or a path that ends in one: `National ID`, `/owner/national_id`. */
export function namesField(text: unknown, names: string[]): boolean {
  if (typeof text !== 'string' || text.length > MAX_NAME_LENGTH) return false
  if (!createEndingTest(names).test(text) || /@|:\/\//.test(text)) return false
  return names.includes(foldSpelling(text)) || names.includes(foldSpelling(splitLevels(text).at(-1) ?? ''))
}

/** Under these keys, a name surely says which field the record is about. */
const NAMES_A_FIELD = /field|attr|prop|column|^(key|path|pointer)$|字段/i
/** Where a change or an error has the value. Jira has `fromString` and `toString`. */
export const HOLDS_A_VALUE =
  /value|^(old|new|prev|before|after|original|current)|^(val|input|actual|received|given|existing|data|(from|to)(string)?)$|值/i
/** These tell of the change itself. */
const ABOUT_THE_CHANGE =
  /^(op|_?id|code|action|event|kind|at|by|who|when|timestamp|version)$|(type|date|time|user|author|actor)$|(Id|_id|At|_at|By|_by)$/

const isBareMessage = (key: string, value: unknown): boolean =>
  /^(message|msg)$/.test(key) && typeof value === 'string' && !/[\d@'"]/.test(value)

/** Masks the values in `{field: 'ssn', oldValue, newValue}` and `{name: 'ssn', value}`. */
export function maskNamedValues(record: Fields, names: string[], take: Take): unknown {
  const isName = (key: string, value: unknown): boolean =>
    typeof value === 'object' && value !== null && NAMES_A_FIELD.test(key)
      ? Array.isArray(value)
        ? /path/i.test(key) && namesField(value.at(-1), names)
        : namesColumn(value, names)
      : namesField(value, names)
  let [isNamed, isSure] = [false, false]
  for (const key in record) {
    if (!isName(key, record[key])) continue
    isNamed = true
    isSure ||= NAMES_A_FIELD.test(key)
  }
  if (!isNamed) return record
  return mapChildren(record, (value, key) => {
    const name = String(key)
    const mayHold = isSure && typeof value !== 'boolean' && !ABOUT_THE_CHANGE.test(name) && !isBareMessage(name, value)
    return (mayHold || HOLDS_A_VALUE.test(name)) && !isName(name, value) ? take(value) : value
  })
}

interface Header {
  width: number
  /** The places of the masked columns. */
  places: number[]
  /** What else those columns are called, such as the ids by which rows are keyed. */
  aliases: unknown[]
}

const HEADER_KEY = /col|head|field|列/i

const namesColumn = (column: unknown, names: string[]): boolean =>
  isRecord(column) ? Object.values(column).some((label) => namesField(label, names)) : namesField(column, names)

function readHeader(columns: unknown, names: string[]): Header | undefined {
  if (!Array.isArray(columns) || !columns.some((column) => namesColumn(column, names))) return undefined
  const places = columns.flatMap((column, at) => (namesColumn(column, names) ? at : []))
  const aliases = places.flatMap((at) => ['id', 'key', 'name', 'field'].map((key) => columns[at][key]))
  return { width: columns.length, places, aliases }
}

/** Masks the columns of `{columns, rows}`, and of a list whose first row is its header, as in Google Sheets. */
export function maskTable(value: unknown, names: string[], take: Take): unknown {
  if (Array.isArray(value)) {
    const header = Array.isArray(value[1]) ? readHeader(value[0], names) : undefined
    if (header) return value.map((row, at) => (at === 0 ? row : maskRow(row, header, false, take, at)))
    // A list of pairs, as `Object.entries` gives.
    const isPair = (item: unknown): item is unknown[] =>
      Array.isArray(item) && item.length === 2 && namesField(item[0], names)
    return value.some(isPair) ? value.map((item) => (isPair(item) ? [item[0], take(item[1])] : item)) : value
  }
  let masked = value
  for (const key in value as Fields) {
    const member = (value as Fields)[key]
    if (typeof member !== 'object' || member === null) continue
    // BigQuery has `schema.fields`.
    for (const name of Array.isArray(member) ? [key] : Object.keys(member)) {
      const columns = Array.isArray(member) ? member : (member as Fields)[name]
      if (!Array.isArray(columns)) continue
      const isSure = HEADER_KEY.test(name)
      const header = columns === member || isSure ? readHeader(columns, names) : undefined
      if (header)
        masked = mapChildren(masked, (rows, other) =>
          other === key ? rows : maskRows(rows, String(other), header, isSure, take),
        )
    }
  }
  return masked
}

/** With `isSure`, the header's key says that it is one, so a row may also be a record. */
function maskRows(rows: unknown, key: string, header: Header, isSure: boolean, take: Take): unknown {
  if (isRecord(rows)) return mapChildren(rows, (inner, name) => maskRows(inner, String(name), header, isSure, take))
  if (!Array.isArray(rows) || HEADER_KEY.test(key)) return rows
  const isOneRow =
    isSure && /^(row|values|data|cells)$/i.test(key) && rows.every((cell) => typeof cell !== 'object' || !cell)
  if (isOneRow) return maskRow(rows, header, isSure, take)
  return mapChildren(rows, (row, at) => maskRow(row, header, isSure, take, Number(at)))
}

function maskRow(row: unknown, header: Header, isSure: boolean, take: Take, at?: number): unknown {
  if (Array.isArray(row))
    return mapChildren(row, (cell, place) => (header.places.includes(Number(place)) ? take(cell, at) : cell))
  if (!isSure) return row
  return mapChildren(row, (inner, key) => {
    if (header.aliases.includes(key)) return take(inner, at)
    // BigQuery's rows are `{f: [cells]}`.
    return Array.isArray(inner) && inner.length === header.width ? maskRow(inner, header, false, take, at) : inner
  })
}
