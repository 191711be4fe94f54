import path from 'node:path'
import { styleText } from 'node:util'
import type { Problem } from './problem.js'

/** How many problems of one code are shown. A generator that makes a mistake once makes it everywhere. */
const SHOWN_OF_A_KIND = { warning: 3, error: 100 }

type Paint = (style: 'red' | 'yellow' | 'cyan' | 'dim', text: string) => string

/** Problems as text for a terminal, errors last so that they stay in view. Paths are shown relative to `root`. */
export function formatProblems(
  problems: readonly Problem[],
  options: { root: string; color?: boolean; shownOfAKind?: number },
): string {
  const paint: Paint = (style, text) => (options.color ? styleText(style, text, { validateStream: false }) : text)
  const blocks: string[] = []
  for (const severity of ['warning', 'error'] as const) {
    const shown = options.shownOfAKind ?? SHOWN_OF_A_KIND[severity]
    const counts = new Map<string, number>()
    for (const problem of problems) {
      if (problem.severity !== severity) continue
      const count = (counts.get(problem.code) ?? 0) + 1
      counts.set(problem.code, count)
      if (count <= shown) blocks.push(formatProblem(problem, options.root, paint))
    }
    for (const [code, count] of counts) {
      const hidden = count - shown
      if (hidden > 0) blocks.push(paint('dim', `… and ${hidden} more ${severity}${hidden > 1 ? 's' : ''} [${code}]`))
    }
  }
  return blocks.join('\n')
}

function formatProblem(problem: Problem, root: string, paint: Paint): string {
  const { severity, code, message, file, line, column, excerpt } = problem
  const style = severity === 'error' ? 'red' : 'yellow'
  const shownFile = file && path.isAbsolute(file) ? shortestPath(file, root) : file
  const place = shownFile && `${paint('cyan', printable([shownFile, line, column].filter(Boolean).join(':')))}: `
  const text = message.split('\n').map(printable).join('\n  ')
  const heading = `${place ?? ''}${paint(style, severity)}: ${text} ${paint('dim', `[${code}]`)}`
  if (!excerpt) return heading
  const source = printable(excerpt)
  const indent = ' '.repeat(displayWidth(source.slice(0, (problem.excerptColumn ?? column ?? 1) - 1)))
  const gutter = `  ${line} | `
  return `${heading}\n${paint('dim', gutter)}${source}\n${paint('dim', '| '.padStart(gutter.length))}${indent}${paint(style, '^')}`
}

function shortestPath(file: string, root: string): string {
  const relative = path.relative(root, file)
  return relative.length < file.length ? relative : file
}

/** A document's control characters must not drive the terminal. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ')

const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff01-\uff60]/gu
const displayWidth = (text: string): number => text.replace(WIDE, '  ').length
