// Notices comparisons that can never hold. The runtime judges them, since it has the schemas.

import type { Observation } from '@x-cli/runtime'
import { lineIn } from '../messages.js'
import type { Report } from './api.js'
import { findPlace } from './places.js'

/** `site` numbers the comparisons in the script's source. */
type Compare = (left: unknown, right: unknown, site: number) => boolean

export interface Comparisons {
  same: Compare
  alike: Compare
  /** For a `switch`. */
  choose(cases: string[], value: unknown, site: number): unknown
  /** Reports the objects that were compared with a text or a number. */
  flushObjects(): void
  /** Reports the texts that never matched. Only the script's end settles that. */
  flushTexts(): void
}

/** What one of the script's own texts was compared with. */
interface Text {
  line?: number
  hasMatched: boolean
  others: Set<string>
  /** One of them that differs only in case. */
  variant?: string
}

/** Stands for every call of `includes` or `indexOf`. */
const SEARCH_SITE = -1
const MAX_OTHERS = 8
/** A longer list is not searched a second time. */
const MAX_SEARCHED = 30

const isScalar = (value: unknown): boolean =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'bigint'

export function watchComparisons(written: string[], report: Report): Comparisons {
  const texts = new Map<unknown, Text>(written.map((text) => [text, { hasMatched: false, others: new Set() }]))
  const suspects = new Map<number, Observation>()
  /** By site. One that scans every field, as in `Object.values(row).some((v) => v === 'x')`, meets objects soundly. */
  const hasMetScalars: boolean[] = []
  /** By site, a right operand about which nothing is left to learn. This keeps a filter over many rows fast. */
  const settled: unknown[] = []
  const readLine = (): number | undefined => lineIn(new Error().stack)

  function suspect(object: unknown, other: unknown, site: number): void {
    const place = findPlace(object)
    if (place === undefined || suspects.has(site) || !isScalar(other)) return
    suspects.set(site, { kind: 'compared', place, line: readLine() })
  }

  function noteMismatch(text: Text, own: string, other: string): void {
    if (text.others.size < MAX_OTHERS) text.others.add(other)
    text.line ??= readLine()
    if (own.length === other.length && own.toLowerCase() === other.toLowerCase()) text.variant = other
  }

  /** Gives whether there is more to learn about the text. */
  function observeTexts(left: string, right: string): boolean {
    const own = texts.has(right) ? right : left
    const text = texts.get(own)
    if (!text || text.hasMatched) return false
    if (left === right) text.hasMatched = true
    else noteMismatch(text, own, own === right ? left : right)
    return true
  }

  function same(left: unknown, right: unknown, site: number): boolean {
    if (settled[site] === right) return left === right
    if (typeof left === 'object') suspect(left, right, site)
    else if (typeof right === 'object') suspect(right, left, site)
    else if (left !== undefined && right !== undefined) {
      hasMetScalars[site] = true
      const isOpen = typeof right === 'string' && (typeof left !== 'string' || observeTexts(left, right))
      if (!isOpen) settled[site] = right
    }
    return left === right
  }

  const searched = new Set<number>()
  function observeSearch(items: unknown[], sought: unknown, isFound: boolean): void {
    const place = isFound ? undefined : findPlace(items[0])
    if (place !== undefined) {
      // A list such as `Object.values(row)` has objects among other values.
      const isSuspect = isScalar(sought) && !searched.has(place) && items.every((item) => findPlace(item) === place)
      if (isSuspect) report({ kind: 'sought', place })
      if (isSuspect) searched.add(place)
    } else if (typeof sought === 'string') {
      const compared = isFound ? [sought] : items.length <= MAX_SEARCHED ? items : []
      for (const item of compared) if (typeof item === 'string') observeTexts(item, sought)
    } else if (!isFound && findPlace(sought) !== undefined && items.length > 0 && items.every(isScalar))
      suspect(sought, items[0], SEARCH_SITE)
  }

  // `<` and arithmetic ask for a number, and a template or a key for a text.
  const converted = new Set<string>()
  function convert(this: object, hint: string): string {
    const place = findPlace(this) as number
    const kind = hint === 'number' ? 'compared' : Array.isArray(this) ? undefined : 'printed'
    if (kind && !converted.has(kind + place)) report({ kind, place })
    converted.add(`${kind}${place}`)
    return this.toString()
  }
  Object.defineProperty(Object.prototype, Symbol.toPrimitive, {
    get() {
      return findPlace(this) === undefined ? undefined : convert
    },
    set(value) {
      Object.defineProperty(this, Symbol.toPrimitive, { value, writable: true, configurable: true })
    },
  })

  const { includes, indexOf } = Array.prototype
  Object.assign(Array.prototype, {
    includes(this: unknown[], sought: unknown, from?: number): boolean {
      const isFound = includes.call(this, sought, from)
      if (Array.isArray(this)) observeSearch(this, sought, isFound)
      return isFound
    },
    indexOf(this: unknown[], sought: unknown, from?: number): number {
      const index = indexOf.call(this, sought, from)
      if (Array.isArray(this)) observeSearch(this, sought, index >= 0)
      return index
    },
  })

  return {
    same,
    // biome-ignore lint/suspicious/noDoubleEquals: the script wrote this operator
    alike: (left, right, site) => same(left, right, site) || left == right,
    choose(cases, value, site) {
      for (const text of cases) same(value, text, site)
      return value
    },
    flushObjects() {
      if (suspects.size === 0) return
      for (const [site, observation] of suspects) if (!hasMetScalars[site]) report(observation)
      suspects.clear()
    },
    flushTexts() {
      for (const [text, { line, hasMatched, others, variant }] of texts) {
        if (hasMatched || others.size === 0) continue
        const isCovered = texts.get(variant)?.hasMatched
        if (!isCovered) report({ kind: 'text', line, text: String(text), others: [...others], variant })
      }
    },
  }
}
