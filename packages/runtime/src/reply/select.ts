import { CallError, SELECT_ARG } from '@x-cli/ir'
import { isRecord, setOwn } from '@x-cli/util'
import { fieldHint } from './fields.js'

const MAX_PATHS = 100
const MAX_PATH_LENGTH = 500
const MAX_WRAPPERS = 100
const ANY = '*'
const INDEX = /^\d+$/

interface Path {
  text: string
  segments: string[]
}

/** Empty where the whole reply is wanted. */
export type Selection = readonly Path[]

/** How far along its path a walk has come. */
interface Cursor {
  path: Path
  at: number
}

export function parseSelection(select: unknown): Selection {
  if (select === undefined || select === null) return []
  const entries = typeof select === 'string' ? [unwrapList(select)] : select
  if (!Array.isArray(entries) || entries.some((entry) => typeof entry !== 'string')) {
    throw refusal('must be a list of field paths')
  }
  const texts = entries.flatMap((entry: string) => entry.split(',').map((text) => text.trim())).filter(Boolean)
  if (texts.length > MAX_PATHS) throw refusal(`takes at most ${MAX_PATHS} paths`)
  return texts.map(parsePath)
}

/** Models sometimes send the list as JSON text. */
const unwrapList = (text: string): string =>
  /^\s*\[\s*("|\]\s*$)/.test(text) ? text.trim().slice(1).replace(/\]$/, '').replaceAll('"', '') : text

function parsePath(text: string): Path {
  if (text.length > MAX_PATH_LENGTH) throw refusal(`takes paths of at most ${MAX_PATH_LENGTH} characters`)
  const segments = text
    .replace(/\[\*?\]/g, '')
    .replace(/\[(\d+)\]/g, '.$1')
    .replace(/^\$?\./, '')
    .split('.')
  if (segments.includes('')) throw refusal(`has an empty step in ${JSON.stringify(text)}`)
  return { text, segments }
}

const refusal = (fault: string): CallError =>
  new CallError('INVALID_ARGUMENTS', `${SELECT_ARG} ${fault}, as in ["id", "owner.name"].`)

/** Where no path matches, the data stays whole: the call has been made, and may not be safe to make again. */
export function applySelection(data: unknown, selection: Selection): { data: unknown; note?: string } {
  if (selection.length === 0 || data === null) return { data }
  const found = new Set<Path>()
  const cursors = selection.map((path) => ({ path, at: startOf(path, data) }))
  const picked = pick(data, cursors, found)
  const missing = selection.filter((path) => !found.has(path))
  if (missing.length === 0) return { data: picked }
  const note = `${SELECT_ARG} found no ${missing.map(({ text }) => text).join(', ')}`
  const wrapped = findWrapped(data, missing)
  const hint = wrapped && ` Did you mean ${wrapped.join(', ')}?`
  if (found.size === 0) return { data, note: `${note}, so nothing was left out.${hint ?? ''}` }
  return { data: picked, note: `${note}.${hint ?? fieldHint(data)}` }
}

/** The paths that do match within a wrapper of the reply, such as `results.id` for `id`. */
function findWrapped(data: unknown, paths: Path[]): string[] | undefined {
  const wrappers: [prefix: string, value: unknown][] = [['', data]]
  let best: string[] = []
  for (const [prefix, value] of wrappers) {
    // An empty list or a null would match any path.
    const sample = Array.isArray(value) ? value[0] : value
    if (!isRecord(sample)) continue
    const matching = paths.filter(({ segments: [first = ''] }) => prefix && Object.hasOwn(sample, first))
    if (matching.length > best.length) best = matching.map(({ text }) => prefix + text)
    if (value !== sample || wrappers.length > MAX_WRAPPERS) continue
    for (const [key, inner] of Object.entries(sample))
      if (typeof inner === 'object') wrappers.push([`${prefix}${key}.`, inner])
  }
  return best.length > 0 ? best : undefined
}

/** A model sees the reply under the envelope's `data`, and may begin its path there. */
function startOf({ segments }: Path, data: unknown): number {
  const hasData = (value: unknown): boolean => isRecord(value) && Object.hasOwn(value, 'data')
  return segments[0] === 'data' && !(Array.isArray(data) ? data.some(hasData) : hasData(data)) ? 1 : 0
}

function pick(value: unknown, cursors: Cursor[], found: Set<Path>): unknown {
  const ended = cursors.filter(({ path, at }) => at === path.segments.length)
  if (ended.length === 0) return pickInside(value, cursors, found)
  for (const { path } of ended) found.add(path)
  const longer = cursors.filter((cursor) => !ended.includes(cursor))
  if (longer.length > 0) pickInside(value, longer, found)
  return value
}

function pickInside(value: unknown, cursors: Cursor[], found: Set<Path>): unknown {
  if (Array.isArray(value) && value.length > 0) return pickItems(value, cursors, found)
  if (isRecord(value)) return pickFields(value, cursors, found)
  if (value !== null && !Array.isArray(value)) return undefined
  // A null or an empty list answers the question: there is nothing below it.
  for (const { path } of cursors) found.add(path)
  return value
}

function pickItems(items: unknown[], cursors: Cursor[], found: Set<Path>): unknown[] {
  return items.flatMap((item, index) => {
    const inner = cursors.flatMap(({ path, at }) => {
      const segment = path.segments[at] as string
      if (segment === ANY || segment === String(index)) return [{ path, at: at + 1 }]
      return INDEX.test(segment) ? [] : [{ path, at }]
    })
    const picked = inner.length > 0 ? pick(item, inner, found) : undefined
    return picked === undefined ? [] : [picked]
  })
}

function pickFields(record: Record<string, unknown>, cursors: Cursor[], found: Set<Path>): Record<string, unknown> {
  const fields: Record<string, unknown> = {}
  for (const key of Object.keys(record)) {
    const inner: Cursor[] = []
    for (const cursor of cursors) {
      const steps = stepsOver(key, cursor)
      if (steps > 0) inner.push({ path: cursor.path, at: cursor.at + steps })
    }
    const picked = inner.length > 0 ? pick(record[key], inner, found) : undefined
    if (picked !== undefined) setOwn(fields, key, picked)
  }
  return fields
}

/** A key that holds dots, such as `@odata.count`, takes several segments. */
function stepsOver(key: string, { path, at }: Cursor): number {
  const segment = path.segments[at]
  if (segment === key || segment === ANY) return 1
  if (!key.includes('.')) return 0
  const steps = key.split('.').length
  return path.segments.slice(at, at + steps).join('.') === key ? steps : 0
}
