// Reads the pages of the manual. CONTRIBUTING.md has the conventions.
import { globSync } from 'tinyglobby'
import { readText, repoRoot } from './files.js'

const FENCE = /^(<!-- not run: .*\n)?```(\w*)\n([\s\S]*?)^```$/gm

export const PAGES = globSync(
  ['*.md', 'docs/**/*.md', '{examples,examples/*,packages/*}/README.md', 'packages/*/skills/**/*.md'],
  { cwd: repoRoot },
).sort()

export const pageText = (page) => readText(repoRoot, page).replaceAll('\r\n', '\n')
export const proseOf = (page) => pageText(page).replace(FENCE, '')

/** `file` is the name in the comment that a block begins with, if it has one. */
export const blocksOf = (page) =>
  [...pageText(page).matchAll(FENCE)].map(([, notRun, language, text]) => ({
    language,
    text,
    isRun: !notRun,
    file: /^(?:\/\/|#) ([\w./-]+\.\w+)\n/.exec(text)?.[1],
  }))

/** The commands of an `sh` block, or those of a `console` block with what each is `shown` to print. */
export function commandsOf({ language, text }) {
  if (language === 'sh') {
    const lines = text.replaceAll('\\\n', '').trim().split('\n')
    return lines.map((line) => ({ command: line.replace(/ +# .*/, '') }))
  }
  if (language !== 'console') return []
  const [, ...parts] = text.split(/^\$ /m)
  return parts.map((part) => {
    const [command, ...printed] = part.trimEnd().split('\n')
    return { command, shown: printed.join('\n') }
  })
}

/** The text under a second-level heading, or nothing. */
export const sectionOf = (page, heading) =>
  proseOf(page)
    .split(/^## /m)
    .find((section) => section.startsWith(`${heading}\n`)) ?? ''

/** The cells of each row of each table, without the heads. */
export const rowsOf = (text) =>
  text
    .replace(/^\|.*\n\|-.*\n/gm, '')
    .split('\n')
    .filter((line) => line.startsWith('|'))
    .map((line) => line.split(/(?<!\\)\|/).slice(1, -1))
    .map((cells) => cells.map((cell) => cell.trim()))
