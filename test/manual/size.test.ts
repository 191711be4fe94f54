import { expect, test } from 'vitest'
import { PAGES, pageText } from '../support/manual.js'

/** Counted as by `wc -w`, with code and tables. A new feature makes room for its words by cutting others. */
const MAX_WORDS = 32_000

test('the manual stays short', () => {
  const words = PAGES.filter((page) => page.startsWith('docs/')).flatMap((page) => pageText(page).match(/\S+/g))
  expect(words.length).toBeLessThan(MAX_WORDS)
})
