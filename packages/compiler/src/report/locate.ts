import { cached, ifPossible } from '@x-cli/util'
import { isModuleFile } from '../load/file-kinds.js'
import { formatPointer } from '../load/pointer.js'
import { readText } from '../load/read.js'
import { linesOf } from '../problems/lines.js'
import type { Problem, Where } from '../problems/problem.js'
import { createFinder } from './positions.js'

const EXCERPT_LENGTH = 160

export type Locator = (problem: Problem, where: Where) => Problem

/** Gives problems their line, column and excerpt in one file, which is read again unless its text is given. */
export function createLocator(file: string, text = ifPossible(() => readText(file))): Locator {
  const withPointer = (problem: Problem, { pointer }: Where): Problem => ({
    ...problem,
    message: pointer.length > 0 ? `${problem.message} (at ${formatPointer(pointer)})` : problem.message,
    file,
  })
  if (text === undefined) return withPointer

  const lines = linesOf(text)
  // The file may have changed since it was parsed. The problem still stands.
  const loadFinder = cached((name: string) => ifPossible(() => createFinder(name, text, lines)) ?? null)
  return (problem, where) => {
    const position = where.position ?? (isModuleFile(file) ? undefined : loadFinder(file)?.(where))
    if (!position) return withPointer(problem, where)
    return { ...problem, file, ...position, ...cutExcerpt(lines.line(position.line), position.column) }
  }
}

function cutExcerpt(line: string, column: number): Pick<Problem, 'excerpt' | 'excerptColumn'> {
  if (line.length <= EXCERPT_LENGTH) return { excerpt: line }
  const start = Math.max(0, column - 1 - EXCERPT_LENGTH / 4)
  const end = start + EXCERPT_LENGTH
  const tail = line.slice(start, end) + (end < line.length ? '…' : '')
  return start === 0 ? { excerpt: tail } : { excerpt: `…${tail}`, excerptColumn: column - start + 1 }
}
