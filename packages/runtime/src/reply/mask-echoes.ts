// A masked value often stands elsewhere in its reply too: in a message, a link, a header or a key.

import { MASKED } from '@x-cli/ir'
import { foldSpelling, isRecord, mapChildren } from '@x-cli/util'

/** A shorter value, such as `1` or `true`, occurs by chance, and replacing it would spoil the data. */
const SHORTEST = 6
/** Where validation errors repeat what they refuse, beside the field's name. */
const REPEATED_VALUE = /value|^(input|actual|received|given|current|existing|old|new|before|after|from|to)$/i

/** Takes the masked values of one reply out of the rest of it. */
export class Echoes {
  /** By their first characters, so that a long list costs no more for each character than one record does. */
  readonly #byStart = new Map<number, string[]>()
  /** Marks each first character, which spares most places in a text the look-up. */
  readonly #firsts = new Uint8Array(64)

  constructor(values: unknown[]) {
    const texts = new Set<string>()
    const collect = (value: unknown): unknown => {
      if (isRecord(value) || Array.isArray(value)) return mapChildren(value, collect)
      if (value != null) for (const text of spellings(String(value))) texts.add(text)
      return value
    }
    collect(values)
    for (const text of [...texts].sort((a, b) => b.length - a.length)) {
      if (text.length < SHORTEST || text === MASKED) continue
      const start = hashAt(text, 0)
      this.#firsts[text.charCodeAt(0) % 64] = 1
      this.#byStart.get(start)?.push(text) ?? this.#byStart.set(start, [text])
    }
  }

  fromText(text: string): string {
    let kept = ''
    let end = 0
    for (let at = 0; at + SHORTEST <= text.length; at++) {
      if (!this.#firsts[text.charCodeAt(at) % 64]) continue
      const echo = this.#byStart.get(hashAt(text, at))?.find((value) => text.startsWith(value, at))
      if (!echo) continue
      if (at >= end) kept += text.slice(end, at) + MASKED
      end = Math.max(end, at + echo.length)
    }
    return end === 0 ? text : kept + text.slice(end)
  }

  from(value: unknown): unknown {
    if (this.#byStart.size === 0 || value == null || typeof value === 'boolean') return value
    if (typeof value === 'string') return this.fromText(value)
    if (!isRecord(value) && !Array.isArray(value)) return this.fromText(String(value)) === MASKED ? MASKED : value
    const changed = mapChildren(value, (inner) => this.from(inner))
    if (!isRecord(changed) || !Object.keys(changed).some((key) => this.#isEcho(key))) return changed
    // Each gets a number, so that none replaces another.
    return Object.fromEntries(
      Object.entries(changed).map(([key, inner], at) => [this.#isEcho(key) ? `${MASKED}${at}` : key, inner]),
    )
  }

  /** A plain word is a field's name, whatever some value happens to be. */
  #isEcho(key: string): boolean {
    return this.fromText(key) !== key && !/^[a-z][a-zA-Z_]*$/.test(key)
  }
}

function hashAt(text: string, at: number): number {
  let hash = 0
  for (let index = at; index < at + SHORTEST; index++) hash = (hash * 31 + text.charCodeAt(index)) & 0x3fffffff
  return hash
}

/** As it is, as a URL or a form spells it, and for a number with separators, as its digits. */
function spellings(text: string): string[] {
  if (text.length < SHORTEST || /^\w*$/.test(text)) return [text]
  const digits = /^[\d\s()+-]+$/.test(text) ? [text.replace(/\D/g, '')] : []
  if (/^[\w.-]*$/.test(text)) return [text, ...digits]
  const inForm = new URLSearchParams({ _: text }).toString().slice(2)
  return [text, inForm, inForm.replaceAll('+', '%20'), ...digits]
}

/**
 * A failure may quote a value that none of its fields holds: "Duplicate entry '…' for key 'ssn'". So where a message
 * speaks of a masked field, only that much of it is kept.
 */
export function withoutMentions(value: unknown, names: string[]): unknown {
  const namedIn = (text: string): string | undefined => {
    const words = text.split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u).map(foldSpelling)
    const runsFrom = (at: number, name: string): boolean =>
      name === '' ||
      (words[at] !== undefined && name.startsWith(words[at]) && runsFrom(at + 1, name.slice(words[at].length)))
    // Chinese has no spaces to tell words by.
    return names.find((name) =>
      /\P{ASCII}/u.test(text) ? foldSpelling(text).includes(name) : words.some((_, at) => runsFrom(at, name)),
    )
  }
  const isName = (text: unknown): boolean =>
    Array.isArray(text)
      ? isName(text.at(-1))
      : typeof text === 'string' && names.includes(foldSpelling(text.split(/[./]/).at(-1) ?? ''))
  const visit = (inner: unknown): unknown => {
    if (typeof inner === 'string') {
      const name = isName(inner) || /^[A-Za-z_]+$/.test(inner) ? undefined : namedIn(inner)
      return name === undefined ? inner : `${MASKED} (a message about "${name}")`
    }
    const isAboutField = isRecord(inner) && Object.values(inner).some(isName)
    const mayRepeat = (member: unknown, key: string): boolean =>
      isAboutField &&
      !isName(member) &&
      (REPEATED_VALUE.test(key) || (typeof member === 'string' && /[\d@]/.test(member)))
    return mapChildren(inner, (member, key) => (mayRepeat(member, String(key)) ? MASKED : visit(member)))
  }
  return visit(value)
}
