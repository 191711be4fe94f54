// Replaces the values of some fields in a reply. It never changes what it is given.

import { MASKED, type PathMatcher } from '@x-cli/ir'
import { foldSpelling, ifPossible, isRecord, mapChildren } from '@x-cli/util'
import { parseJson, stringifyJson } from '@x-cli/wire'
import { maskNamedValues, maskTable, namesField } from './mask-tables.js'

/** A value that was replaced. `row` is its place in the outermost list that holds it. */
export interface Taken {
  value: unknown
  row?: number | undefined
}

/** `taken` receives each value that was replaced. */
export function applyMask(mask: PathMatcher, root: unknown, taken: Taken[]): unknown {
  const { names } = mask

  function visit(value: unknown, at: PathMatcher | undefined, row: number | undefined): unknown {
    if (at?.isEnd) return take(value, row)
    if (typeof value === 'string') return at ? visitText(value, at, row) : value
    if (typeof value !== 'object' || value === null) return value
    const takeHere = (inner: unknown, index?: number): unknown => take(inner, row ?? index)
    const rest = maskTable(isRecord(value) ? maskNamedValues(value, names, takeHere) : value, names, takeHere)
    return mapChildren(rest, (inner, key) =>
      typeof key === 'number' ? visit(inner, at?.enterItems(), row ?? key) : visit(inner, at?.enterField(key), row),
    )
  }

  function take(value: unknown, row: number | undefined): unknown {
    // That there is no value gives nothing away.
    if (value == null) return value
    taken.push({ value, row })
    return MASKED
  }

  /** Logs, events and exports carry JSON, XML, CSV or a printed object within a string. */
  function visitText(text: string, at: PathMatcher, row: number | undefined): string {
    if (!/["<\n=]/.test(text)) return text
    const value = structureIn(text)
    if (value === undefined) {
      const isAssigned = [...text.matchAll(ASSIGNED_NAME)].some(([, name = '']) => at.enterField(name)?.isEnd)
      return isAssigned || listLabels(text).some((label) => namesField(label, names)) ? MASKED : text
    }
    const masked = visit(value, at, row)
    return masked === value ? text : (stringifyJson(masked) as string)
  }

  return visit(root, mask, undefined)
}

/** As Java's `toString`, Python's `repr` and logfmt print a field. A link's query is left alone. */
const ASSIGNED_NAME = /(?:^|[\s([{,])([\p{L}\p{N}_.]{1,100})=[^\s=]/gu
const KEY_OR_TAG = /"([^"\\]{1,100})\\*"\s*:|<\/([\w:.-]{1,100})>/g
const CELL_SEPARATOR = /[,;\t|]/

/** The keys of JSON, the elements of XML, and the header of CSV whose next line has as many cells or more. */
function listLabels(text: string): string[] {
  const labels = [...text.matchAll(KEY_OR_TAG)].map(([, key, tag]) => key ?? tag ?? '')
  const [header = [], first = []] = text.split('\n', 2).map((line) => line.split(CELL_SEPARATOR))
  return header.length > 1 && first.length >= header.length ? [...labels, ...header.map(foldSpelling)] : labels
}

/** The object or list that a text spells in JSON. */
export const structureIn = (text: string): unknown =>
  /^\s*[[{]/.test(text) ? ifPossible(() => parseJson(text)) : undefined
