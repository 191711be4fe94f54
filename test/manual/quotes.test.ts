import { expect, test } from 'vitest'
import { readText, repoRoot } from '../support/files.js'
import { blocksOf, PAGES, pageText } from '../support/manual.js'

test.each(['README', 'docs/getting-started'])('%s has the same code, figures and links in Chinese', (name) => {
  const [english, chinese] = [`${name}.md`, `${name}.zh-CN.md`]
  const codeOf = (page) => blocksOf(page).map(({ text }) => text.replace(/ +# .*/g, ''))
  const figuresOf = (page) => new Set(pageText(page).match(/\d[\d,.]*\d/g))
  const linksOf = (page) =>
    new Set(
      pageText(page)
        .replaceAll('.zh-CN', '')
        .match(/(?<=\]\()[^)#]+/g),
    )
  expect(codeOf(chinese)).toEqual(codeOf(english))
  expect(figuresOf(chinese)).toEqual(figuresOf(english))
  expect(linksOf(chinese)).toEqual(linksOf(english))
})

test("what is quoted from an example is that example's code", () => {
  const quotes = PAGES.flatMap(blocksOf).filter(({ file }) => file?.startsWith('examples/'))
  const unindented = (text) => text.replace(/^ +|\r/gm, '')
  expect(quotes.length).toBeGreaterThan(5)
  for (const { file, text } of quotes) {
    expect(unindented(readText(repoRoot, file)), file).toContain(unindented(text.replace(/.*\n/, '')))
  }
})
