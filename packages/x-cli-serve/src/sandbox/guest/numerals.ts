// Notices where a number that came as text, such as "12.50", is joined in place of a sum or ordered by its letters,
// and where a masked value is taken for a number.

import { MASKED } from '@x-cli/ir'
import type { Report } from './api.js'

/** `site` numbers the operators in the script's source. */
type Operator = (left: string, right: string, site: number) => unknown

/** Stands for every call of `sort` or `toSorted`. */
const SORT_SITE = -1

const isNumeral = (value: unknown): boolean =>
  typeof value === 'string' ? /^-?\d+(\.\d+)?$/.test(value) : typeof value === 'number' || value instanceof Number

export function watchNumerals(report: Report): Record<string, Operator> {
  const reported = new Set<number>()
  let hasUsedMasked = false
  function unmasked(value: unknown): unknown {
    if (value !== MASKED || hasUsedMasked) return value
    hasUsedMasked = true
    report({ kind: 'mistake', message: 'A rule masks this value, so it cannot be compared or calculated with.' })
    return value
  }
  function observe(use: 'added' | 'ordered', left: unknown, right: unknown, site: number): void {
    if (typeof left === 'number' || left === right) unmasked(right)
    else if (typeof right === 'number') unmasked(left)
    if (reported.has(site) || !isNumeral(right) || !isNumeral(left)) return
    reported.add(site)
    report({ kind: 'numeral', use, texts: [left, right].filter((value) => typeof value === 'string') })
  }
  const ordering =
    (compare: (left: string | number, right: string | number) => boolean): Operator =>
    (left, right, site) => {
      const holds = compare(left, right)
      const areTexts = typeof left === 'string' && typeof right === 'string'
      // Long ids of one length are in order as text, and may be equal as doubles.
      if (areTexts && +left !== +right && holds !== compare(+left, +right)) observe('ordered', left, right, site)
      return holds
    }
  const isLess = ordering((left, right) => left < right)
  // Without a function, these order by letters. Two neighbours that numbers would order otherwise show it.
  for (const name of ['sort', 'toSorted'] as const) {
    const sort = Array.prototype[name]
    function sortWatched(this: string[], compare?: (left: string, right: string) => number): string[] {
      const sorted: string[] = sort.call(this, compare)
      if (compare === undefined && Array.isArray(sorted) && sorted.every(isNumeral))
        for (let at = 1; at < sorted.length; at++) isLess(sorted[at - 1] as string, sorted[at] as string, SORT_SITE)
      return sorted
    }
    Object.defineProperty(Array.prototype, name, { value: sortWatched })
  }
  return {
    unmasked,
    add(left, right, site) {
      const sum = left + right
      if (typeof sum === 'string') observe('added', left, right, site)
      return sum
    },
    /** For `+=`, which keeps its own operator. */
    addend(left, right, site) {
      if (typeof right === 'string' || typeof left === 'string') observe('added', left, right, site)
      return right
    },
    less: isLess,
    more: ordering((left, right) => left > right),
    atMost: ordering((left, right) => left <= right),
    atLeast: ordering((left, right) => left >= right),
  }
}
