// Adds lines to a YAML text. Printing a parsed document anew would move its owner's comments and restyle the rest.
import { Document, isScalar, isSeq, type Node, type Pair, type YAMLMap } from 'yaml'

export interface Edit {
  start: number
  end: number
  text: string
}

/** A value on one line. */
export const writeFlow = (value: unknown): string =>
  new Document(value, { flow: true, aliasDuplicateObjects: false })
    .toString({ lineWidth: 0, singleQuote: true, blockQuote: false })
    .trim()

export const indentLines = (lines: string[], width: number): string[] =>
  lines.map((line) => line && ' '.repeat(width) + line)

const findColumn = (text: string, offset: number): number => offset - (text.lastIndexOf('\n', offset - 1) + 1)
const findStart = (node: unknown): number => (node as Node).range?.[0] ?? 0
const findPair = (map: YAMLMap, key: string): Pair | undefined =>
  map.items.find((pair) => isScalar(pair.key) && pair.key.value === key)

export function replaceNode(text: string, node: unknown, replacement: string): Edit {
  const [start = 0, end = 0] = (node as Node).range ?? []
  return { start, end: start + text.slice(start, end).trimEnd().length, text: replacement }
}

/** Puts lines after the last one that belongs to the block at `start`. Comments that are not indented do not end it. */
function appendLines(text: string, start: number, belongs: RegExp, lines: string[]): Edit {
  let end = text.indexOf('\n', start) + 1
  let at = end
  for (const line of text.slice(end).split('\n')) {
    at += line.length + 1
    if (belongs.test(line)) end = at
    else if (!/^\s*(#|$)/.test(line)) break
  }
  return { start: end, end, text: lines.map((line) => `${line}\n`).join('') }
}

/** In a map that is written on one line, only comments may be added. */
export function appendToMap(text: string, map: YAMLMap, lines: string[]): Edit {
  const column = findColumn(text, findStart(map))
  const start = map.flow ? (map.range?.[1] ?? 1) - 1 : findStart(map)
  return appendLines(text, start, new RegExp(`^(?!\\.{3}) {${column}} *\\S`), indentLines(lines, column))
}

/** Undefined where the key's value is not a list that can take more lines. */
export function appendToList(text: string, map: YAMLMap, key: string, lines: string[]): Edit[] | undefined {
  if (map.flow) return undefined
  const pair = findPair(map, key)
  if (!pair) return [appendToMap(text, map, [`${key}:`, ...indentLines(lines, 2)])]
  const { value } = pair
  const isEmpty = isSeq(value) ? value.items.length === 0 : isScalar(value) && value.value === null
  // A list that has an anchor may be another tool's too.
  if ((value as Node | null)?.anchor || (!isEmpty && (!isSeq(value) || value.flow))) return undefined
  const column = findColumn(text, findStart(pair.key))
  const indented = indentLines(lines, isEmpty ? column + 2 : findColumn(text, findStart(value)))
  const added = appendLines(text, findStart(pair.key), new RegExp(`^ {${column}}( +\\S|-( |\r?$))`), indented)
  if (!isEmpty) return [added]
  const { start, end } = replaceNode(text, value, '')
  return [{ start: start < end ? text.slice(0, start).trimEnd().length : start, end, text: '' }, added]
}

/** Edits at one place keep their order. */
export function applyEdits(text: string, edits: Edit[]): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n'
  return [...edits]
    .sort((first, second) => first.start - second.start)
    .reduceRight(
      (all, edit) => all.slice(0, edit.start) + edit.text.replaceAll('\n', newline) + all.slice(edit.end),
      text,
    )
}
