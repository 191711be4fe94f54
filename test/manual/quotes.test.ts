import { expect, test } from 'vitest'
import { readText, repoRoot } from '../support/files.js'
import { blocksOf, PAGES, pageText } from '../support/manual.js'

test('the Chinese README has the same code and figures', () => {
  const codeOf = (page) => blocksOf(page).map(({ text }) => text.replace(/ +# .*/g, ''))
  const figuresOf = (page) => new Set(pageText(page).match(/\d[\d,.]*\d/g))
  expect(codeOf('README.zh-CN.md')).toEqual(codeOf('README.md'))
  expect(figuresOf('README.zh-CN.md')).toEqual(figuresOf('README.md'))
})

test("what is quoted from an example is that example's code", () => {
  const quotes = PAGES.flatMap(blocksOf).filter(({ file }) => file?.startsWith('examples/'))
  const unindented = (text) => text.replace(/^ +|\r/gm, '')
  expect(quotes.length).toBeGreaterThan(5)
  for (const { file, text } of quotes) {
    expect(unindented(readText(repoRoot, file)), file).toContain(unindented(text.replace(/.*\n/, '')))
  }
})
