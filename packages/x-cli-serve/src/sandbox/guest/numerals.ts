// Notices where a number that came as text, such as "12.50", is joined in place of a sum or ordered by its letters.

import type { Report } from './api.js'

/** `site` numbers the operators in the script's source. */
type Operator = (left: string, right: string, site: number) => unknown

const isNumeral = (value: unknown): boolean =>
  typeof value === 'string' ? /^-?\d+(\.\d+)?$/.test(value) : typeof value === 'number' || value instanceof Number

export function watchNumerals(report: Report): Record<string, Operator> {
  const reported = new Set<number>()
  function observe(use: 'added' | 'ordered', left: unknown, right: unknown, site: number): void {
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
  return {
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
    less: ordering((left, right) => left < right),
    more: ordering((left, right) => left > right),
    atMost: ordering((left, right) => left <= right),
    atLeast: ordering((left, right) => left >= right),
  }
}
