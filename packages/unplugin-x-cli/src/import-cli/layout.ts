// Splits a help text into its usage forms, its prose and the rows of its tables.
import { stripVTControlCharacters } from 'node:util'

/** The library that wrote a help text. `getopt` stands for any help that was written by hand. */
export type Parser = 'git' | 'argparse' | 'click' | 'cobra' | 'clap' | 'commander' | 'getopt'

const SIGNATURES: [Parser, RegExp][] = [
  ['git', /^usage: git /m],
  ['argparse', /show this help message and exit|^(positional|optional) arguments:$/m],
  ['click', /Show this message and\s+exit\./],
  ['cobra', /--help +help for |^(Global Flags|Available Commands):$|^INHERITED FLAGS$/m],
  ['clap', /--help\s+Prints? help( information)?( \(.*\))?$|^USAGE:\n {4}\S[\s\S]*^(FLAGS|OPTIONS):\n {4}/m],
  ['commander', /--help +(display help for command|output usage information)/],
]
const TAB_WIDTH = 8
/** clap indents a long flag by up to 8 columns, and a description by at least 10. */
const DESCRIPTION_INDENT = 10
const HEADING = /^(?:[^-\s].{0,70}:|[A-Z][A-Z ]+)$/
const FLAG_START = /^--?[[\w?#@]|^-\., /

export interface Row {
  heading: string
  indent: number
  /** Its first line. */
  line: string
  /** The lines that are indented below it. A blank one ends a paragraph. */
  more: string[]
}

export interface Layout {
  parser: Parser
  text: string
  /** Each way to call the program, on one line. */
  usage: string[]
  /** The first paragraph of prose. */
  summary: string
  rows: Row[]
}

export const isFlagRow = ({ line }: Row): boolean => FLAG_START.test(line)
const measureIndent = (line: string): number => line.search(/\S|$/)

export function readLayout(help: string): Layout {
  const lines = help.split(/\r\n?|\n/).map(cleanLine)
  const text = lines.join('\n')
  const parser = SIGNATURES.find(([, signature]) => signature.test(text))?.[0] ?? 'getopt'
  const usage = takeUsage(lines)
  return { parser, text, usage, summary: findSummary(lines), rows: readRows(lines) }
}

/** Takes out colours, a man page's overstrikes, the boxes that Typer draws, and whatever could end a line of YAML. */
function cleanLine(line: string): string {
  return stripVTControlCharacters(line)
    .replace(/.[\b]/g, '')
    .replace(/^╭─+ (.*?) ─+╮$/, '$1:')
    .replace(/([^\t]*)\t/g, (_, before) => before + ' '.repeat(TAB_WIDTH - (before.length % TAB_WIDTH)))
    .replace(/^│ \*|[\p{Cc}\p{Cf}\p{Z}\u2500-\u257f]/gu, (match) => ' '.repeat(match.length))
    .trimEnd()
}

/** Blanks the usage lines, so that a wrapped one is not read as a row. */
function takeUsage(lines: string[]): string[] {
  const label = /^\s*(?:usage(?::|$)|or:|synopsis:?$)\s*/i
  const start = lines.findIndex((line) => label.test(line))
  const forms: string[] = []
  for (let at = start; at >= 0 && at < lines.length; at++) {
    const line = lines[at] ?? ''
    // ripgrep shows the form `command | rg PATTERN`.
    const form = line
      .replace(label, '')
      .trim()
      .replace(/^\w+ \| (?=\w+ \[)/, '')
    const isLabelled = label.test(line)
    if (!form && forms.length > 0) break
    const isNew = isLabelled || forms.length === 0 || form.split(' ')[0] === forms[0]?.split(' ')[0]
    const isRow = /\S {2,}\w/.test(form) || (FLAG_START.test(form) && measureIndent(line) < 7)
    if (!isNew && (measureIndent(line) === 0 || isRow || /^[A-Z]?[a-z]+ [a-z]+ [a-z]+ [a-z]/.test(form))) break
    if (form) forms.push(isNew ? (form.split(/ {3,}(?=\w+ [a-z])/)[0] ?? '') : `${forms.pop()} ${form}`)
    lines[at] = ''
  }
  return forms.map(simplifyForm)
}

/** git writes `[(-m | --message) <text>]` for one flag, and `[push [-q]]` for a subcommand that is the default. */
const simplifyForm = (form: string): string =>
  form.replace(/\[\((?:-\S+ \| )+(-[\w-]+)\) /g, '[$1 ').replace(/^([\w -]+)\[([a-z-]+ \[-.*)\]$/, '$1$2')

function findSummary(lines: string[]): string {
  const paragraph: string[] = []
  for (const line of lines.map((each) => each.trim())) {
    if (/^description:?$/i.test(line)) continue
    if (FLAG_START.test(line) || HEADING.test(line) || /\S {3,}\S|^Example:/.test(line)) break
    if (!line && paragraph.length > 0) break
    const isVersion = /^\S+ v?\d+\.\d\S*$/.test(line)
    if (line && !isVersion) paragraph.push(line)
  }
  return paragraph.join(' ')
}

function readRows(lines: string[]): Row[] {
  const rows: Row[] = []
  let heading = ''
  let row: Row | undefined
  for (const whole of lines) {
    const [line, indent] = [whole.trim(), measureIndent(whole)]
    if (row && (!line || continuesRow(row, line, indent))) row.more.push(line)
    else if (row?.more.length === 0 && /^-\S+( -\S+)*,$/.test(row.line) && FLAG_START.test(line)) row.line += ` ${line}`
    else if (indent < 3 && HEADING.test(line) && !/\S {2,}\S/.test(line)) [heading, row] = [line, undefined]
    else if (line) {
      // A wrapped sentence may happen to begin with a flag.
      const isProse = row?.indent === indent && !isFlagRow(row) && row.more.length === 0 && /[^.:]$/.test(row.line)
      if (isProse && FLAG_START.test(line) && /^\S+( [^-\s]\S*){3,}$/.test(line)) continue
      row = { heading, indent, line, more: [] }
      rows.push(row)
    }
  }
  return rows.filter(({ heading }) => !/^examples?\b/i.test(heading))
}

function continuesRow(row: Row, line: string, indent: number): boolean {
  if (indent <= row.indent) return false
  // argparse lists subcommands two columns below their placeholder, and git lists them below prose.
  if (!FLAG_START.test(line)) return isFlagRow(row) || (row.indent > 0 && indent > row.indent + 2)
  // CLI11 indents its long flags further, but keeps them in one column.
  const isInFlagColumn = isFlagRow(row) && /^(-\w, +)$/.test(row.line.slice(0, indent - row.indent))
  if (isInFlagColumn || indent < DESCRIPTION_INDENT || (!isFlagRow(row) && row.indent === 0)) return false
  return indent >= row.indent + DESCRIPTION_INDENT || row.more.some(Boolean) || !/ {2}/.test(line)
}

/** Splits at a separator that no bracket encloses. */
export function splitOutsideBrackets(text: string, separator: string): string[] {
  const parts = ['']
  let depth = 0
  for (const character of text) {
    if ('[(<{'.includes(character)) depth++
    if ('])>}'.includes(character)) depth = Math.max(0, depth - 1)
    if (character === separator && depth === 0) parts.push('')
    else parts[parts.length - 1] += character
  }
  return parts.map((part) => part.trim()).filter(Boolean)
}

/** Joins wrapped lines. Python's textwrap also breaks a word after its hyphen. */
export const unwrap = (lines: string[]): string =>
  lines
    .join('\n')
    .replace(/(?<=\w-)\n(?=\w)/g, '')
    .replace(/\n{2,}/g, '\0')
    .replace(/\s+/g, ' ')
    .replaceAll('\0', '\n')
    .trim()
