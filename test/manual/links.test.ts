import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { repoRoot } from '../support/files.js'
import { PAGES, proseOf } from '../support/manual.js'

const exists = (file) => fs.existsSync(path.join(repoRoot, file))

/** As GitHub makes them. */
const anchorsOf = (page) =>
  [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  )

const links = PAGES.flatMap((page) =>
  [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, file, anchor]) => ({
    page,
    target: file ? path.posix.join(path.posix.dirname(page), file) : page,
    anchor,
  })),
)

test('every link leads to a file and a heading that exist', () => {
  expect(links.length).toBeGreaterThan(200)
  const isBroken = ({ target, anchor }) => !exists(target) || (anchor && !anchorsOf(target).includes(anchor))
  expect(links.filter(isBroken)).toEqual([])
})

test('the README links to every page', () => {
  const linked = links.filter(({ page }) => page === 'README.md').map(({ target }) => target)
  expect(PAGES.filter((page) => page.startsWith('docs/') && !linked.includes(page))).toEqual([])
})

test.each(['CONTRIBUTING.md', 'docs/architecture.md'])('the files that %s names exist', (page) => {
  const named = proseOf(page).match(/(?<=`)(packages|test)\/[\w./-]+(?=`)/g)
  expect(named.filter((file) => !exists(file))).toEqual([])
})
