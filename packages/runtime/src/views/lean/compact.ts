// Writes a value in fewer tokens than JSON and loses nothing: a list of records as rows, a repeated object once.
import { isRecord, own } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'

/** A shorter object costs less in its place than by a name. */
const SHORTEST_SHARED = 40
/** With fewer, naming the columns costs more than it saves. */
const FEWEST_ROWS = 3
/** Rows of which fewer cells than this are filled are too unlike for a table. */
const MIN_FILLED = 0.5

type Row = Record<string, unknown>

export function compact(data: unknown): string {
  const counts = new Map<string, number>()
  countObjects(data, counts)
  const names = new Map<string, string>()
  const definitions: string[] = []

  function write(value: unknown, field: string): string {
    if (Array.isArray(value)) return `[${value.map((item) => write(item, field)).join(',')}]`
    if (!isRecord(value)) return stringifyJson(value ?? null)
    const json = stringifyJson(value)
    if (json.length < SHORTEST_SHARED || (counts.get(json) ?? 0) < 2) return fields(value)
    let name = names.get(json)
    if (name === undefined) {
      name = `${/^[a-z_]+$/i.test(field) ? field : 'object'}#${names.size + 1}`
      names.set(json, name)
      const text = fields(value)
      definitions.push(`${name} = ${text}`)
    }
    return name
  }

  const fields = (record: Row, each = write): string =>
    `{${Object.entries(record).map(([name, value]) => `${JSON.stringify(name)}:${each(value, name)}`)}}`

  /** Tables stand only outside of lists, where they can have lines of their own. */
  function outer(value: unknown, field: string): string {
    if (isRecord(value) && (counts.get(stringifyJson(value)) ?? 0) < 2) return fields(value, outer)
    const columns = Array.isArray(value) && columnsOf(value)
    return columns ? table(value as Row[], columns) : write(value, field)
  }

  function table(rows: Row[], columns: string[]): string {
    const [first = {}] = rows
    const cell = (row: Row, name: string): string => (own(row, name) === undefined ? '' : stringifyJson(row[name]))
    const constant = columns.filter((name) => rows.every((row) => cell(row, name) === cell(first, name)))
    const varying = constant.length === columns.length ? columns : columns.filter((name) => !constant.includes(name))
    const common = Object.fromEntries(
      constant.filter((name) => !varying.includes(name)).map((name) => [name, first[name]]),
    )
    // What every row has is written once, so it needs no name.
    for (const value of Object.values(common)) if (isRecord(value)) counts.delete(stringifyJson(value))
    const line = (row: Row): string =>
      varying.map((name) => (own(row, name) === undefined ? '' : write(row[name], name))).join(',')
    const each = Object.keys(common).length > 0 ? `, each with ${fields(common)}` : ''
    const head = varying.map((name) => (/^[\p{L}\d_$@.-]+$/u.test(name) ? name : JSON.stringify(name))).join(',')
    return [`[${rows.length} rows${each}:`, head, ...rows.map(line), ']'].join('\n')
  }

  return [outer(data, 'item'), ...definitions].join('\n')
}

/** What lies inside a repeated object is counted once, as it will be written once. */
function countObjects(value: unknown, counts: Map<string, number>): void {
  if (isRecord(value)) {
    const json = stringifyJson(value)
    const count = counts.get(json) ?? 0
    counts.set(json, count + 1)
    if (count > 0) return
  } else if (!Array.isArray(value)) return
  for (const inner of Object.values(value)) countObjects(inner, counts)
}

function columnsOf(items: unknown[]): string[] | undefined {
  if (items.length < FEWEST_ROWS || !items.every(isRecord)) return undefined
  const keys = items.flatMap((item) => Object.keys(item))
  const columns = [...new Set(keys)]
  return columns.length > 0 && keys.length >= columns.length * items.length * MIN_FILLED ? columns : undefined
}
