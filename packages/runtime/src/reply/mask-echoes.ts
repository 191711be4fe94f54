// A masked value often stands elsewhere in its reply too: in a message, a link, a header or a key.

import { MASKED } from '@x-cli/ir'
import { cached, isRecord, mapChildren } from '@x-cli/util'
import type { Taken } from './mask.js'

/** A shorter value, such as `1` or `true`, occurs by chance, and replacing it would spoil the data. */
const MIN_LENGTH = 6
/** A longer value is known by its beginning, which bounds the work at each place in a text. */
const MAX_LENGTH = 200
const DATE = /^\d{4}-\d\d-\d\d([T ][\d:.+Z-]+)?$/

/** Where a value was taken from. No row stands for the whole reply. */
interface Source {
  row: number | undefined
  /** Most values come from one row, and a set for each would be most of the cost of masking. */
  otherRows: Set<number | undefined> | undefined
  /** Such a value is an echo in the texts of every row, and any other only in those of its own. */
  isDistinctive: boolean
}

const comesFrom = (source: Source, row: number | undefined): boolean =>
  source.row === row || source.otherRows?.has(row) === true

const isInRow = (source: Source, row: number | undefined): boolean =>
  row === undefined || comesFrom(source, undefined) || comesFrom(source, row)

/** Whether no other record would hold this text by chance, as it may a word, an amount or a date. */
const isDistinctive = (text: string): boolean =>
  /\S@\S|:\/\//.test(text) ||
  (!DATE.test(text) && !/^-?\d+\.\d+$/.test(text) && text.replace(/\D/g, '').length >= 7) ||
  (text.length >= 8 && /^\S*$/.test(text) && /\d/.test(text) && /[a-z]/i.test(text) && !DATE.test(text))

/** Takes the masked values of one reply out of the rest of it, in linear time. */
export class Echoes {
  readonly #sources = new Map<string, Source>()
  /** The lengths of the values, longest first, by their first characters. */
  readonly #lengths = new Map<number, number[]>()
  /** Marks each first character, which spares most places in a text the look-up. */
  readonly #firsts = new Uint8Array(128)

  constructor(taken: Taken[]) {
    for (const { value, row } of taken) this.#add(value, row, '')
    for (const lengths of this.#lengths.values()) lengths.sort((a, b) => b - a)
  }

  #add(value: unknown, row: number | undefined, key: string): unknown {
    if (isRecord(value) || Array.isArray(value))
      return mapChildren(value, (inner, name) => this.#add(inner, row, String(name)))
    if (value == null || value === MASKED) return value
    // An id inside a masked object is often that of its owner, which other fields and links need.
    const isOwn = typeof value === 'string' && !/(^|_)id$|Id$/.test(key) && isDistinctive(value)
    for (const whole of spellings(String(value))) {
      if (whole.length < MIN_LENGTH) continue
      const text = whole.slice(0, MAX_LENGTH)
      const source = this.#sources.get(text)
      if (source) {
        if (source.row !== row) source.otherRows = (source.otherRows ?? new Set()).add(row)
        source.isDistinctive ||= isOwn
        continue
      }
      this.#sources.set(text, { row, otherRows: undefined, isDistinctive: isOwn })
      this.#firsts[text.charCodeAt(0) % 128] = 1
      const start = hashAt(text, 0)
      const lengths = this.#lengths.get(start) ?? []
      if (!lengths.includes(text.length)) this.#lengths.set(start, [...lengths, text.length])
    }
    return value
  }

  fromText(text: string, row?: number): string {
    let kept = ''
    let end = 0
    for (let at = 0; at + MIN_LENGTH <= text.length; at++) {
      if (!this.#firsts[text.charCodeAt(at) % 128]) continue
      const lengths = this.#lengths.get(hashAt(text, at))
      const length = lengths && isBoundary(text, at) && lengths.find((each) => this.#isAt(text, at, each, row))
      if (!length) continue
      if (at >= end) kept += text.slice(end, at) + MASKED
      end = length === MAX_LENGTH ? text.length : Math.max(end, at + length)
    }
    return end === 0 ? text : kept + text.slice(end)
  }

  #isAt(text: string, at: number, length: number, row: number | undefined): boolean {
    if (at + length > text.length || (length < MAX_LENGTH && !isBoundary(text, at + length))) return false
    const source = this.#sources.get(text.slice(at, at + length))
    return source !== undefined && (source.isDistinctive || isInRow(source, row))
  }

  /** Whether a field that equals a masked value is a copy of it. A documented field of another row has its own. */
  #isCopy(text: string, row: number | undefined, isDocumented: boolean): boolean {
    const source = this.#sources.get(text.slice(0, MAX_LENGTH))
    return source?.isDistinctive === true && (!isDocumented || isInRow(source, row))
  }

  /** With `documented`, the names of the fields that the owner left open, a field that is equal by chance is kept. */
  from(root: unknown, documented?: ReadonlySet<string>): unknown {
    const isEcho = cached((name: string) => !documented?.has(name) && this.#isEchoKey(name))
    const visit = (value: unknown, key: string, row: number | undefined): unknown => {
      if (value == null || typeof value === 'boolean') return value
      if (!isRecord(value) && !Array.isArray(value)) {
        const text = String(value)
        const shown = this.fromText(text, row)
        if (shown === text || (shown !== MASKED && (typeof value !== 'string' || DATE.test(text)))) return value
        return documented && shown === MASKED && !this.#isCopy(text, row, documented.has(key)) ? value : shown
      }
      const changed = mapChildren(value, (inner, name) =>
        typeof name === 'number' ? visit(inner, key, row ?? name) : visit(inner, name, row),
      )
      if (!isRecord(changed) || !Object.keys(changed).some(isEcho)) return changed
      // Each gets a number, so that none replaces another.
      return Object.fromEntries(
        Object.entries(changed).map(([name, inner], at) => [isEcho(name) ? `${MASKED}${at}` : name, inner]),
      )
    }
    return this.#sources.size === 0 ? root : visit(root, '', undefined)
  }

  /** A plain word is a field's name, whatever some value happens to be. */
  #isEchoKey(key: string): boolean {
    return this.fromText(key) !== key && !/^[a-z][a-zA-Z_]*$/.test(key)
  }
}

/** False inside a word or a number, where `active` is part of `inactive`. An escape such as `%22` ends a word. */
const isBoundary = (text: string, at: number): boolean =>
  at === 0 ||
  text[at - 3] === '%' ||
  text[at - 2] === '\\' ||
  !/^(\d\d|[a-z]{2}|[A-Z][a-zA-Z])$/.test(text.slice(at - 1, at + 1))

function hashAt(text: string, at: number): number {
  let hash = 0
  for (let index = at; index < at + MIN_LENGTH; index++) hash = (hash * 31 + text.charCodeAt(index)) & 0x3fffffff
  return hash
}

/** As it is, as a URL or a form spells it, and for a number with separators, as its digits. */
function spellings(text: string): string[] {
  if (text.length < MIN_LENGTH || /^\w*$/.test(text)) return [text]
  const digits = /^[\d\s()+-]+$/.test(text) ? [text.replace(/\D/g, '')] : []
  if (/^[\w.-]*$/.test(text)) return [text, ...digits]
  const inForm = new URLSearchParams({ _: text }).toString().slice(2)
  return [text, inForm, inForm.replaceAll('+', '%20'), ...digits]
}
