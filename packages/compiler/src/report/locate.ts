import { isModuleFile, looksLikeJson } from '../load/file-kinds.js'
import { formatPointer } from '../load/pointer.js'
import { readText } from '../load/read.js'
import { type Lines, linesOf } from '../problems/lines.js'
import type { Position, Problem, Where } from '../problems/problem.js'
import { createJsonFinder } from './json-offsets.js'

const EXCERPT_LENGTH = 160

export type Locator = (problem: Problem, where: Where) => Promise<Problem>

/** Gives problems their line, column and excerpt in one file, which is read again unless its text is given. */
export function createLocator(file: string, text = textOnDisk(file)): Locator {
  const withPointer = (problem: Problem, { pointer }: Where): Problem => ({
    ...problem,
    message: pointer.length > 0 ? `${problem.message} (at ${formatPointer(pointer)})` : problem.message,
    file,
  })
  if (text === undefined) return async (problem, where) => withPointer(problem, where)

  const lines = linesOf(text)
  let finder: ReturnType<typeof createFinder> | undefined
  return async (problem, where) => {
    if (!where.position && isModuleFile(file)) return withPointer(problem, where)
    if (!where.position) finder ??= createFinder(file, text, lines)
    const position = where.position ?? (await finder)?.(where)
    if (!position) return withPointer(problem, where)
    return { ...problem, file, ...position, ...excerptOf(lines.line(position.line), position.column) }
  }
}

function textOnDisk(file: string): string | undefined {
  try {
    return readText(file)
  } catch {
    return undefined
  }
}

async function createFinder(file: string, text: string, lines: Lines): Promise<(where: Where) => Position | undefined> {
  const offsetOf = looksLikeJson(file, text) ? createJsonFinder(text) : undefined
  const yaml = offsetOf ? undefined : await import('./yaml-positions.js')
  let find = offsetOf && ((where: Where) => lines.positionAt(offsetOf(where)))
  return (where) => {
    try {
      find ??= yaml?.createYamlFinder(file, text)
      return find?.(where)
    } catch {
      // The file has changed since it was parsed. The problem still stands.
      return undefined
    }
  }
}

function excerptOf(line: string, column: number): Pick<Problem, 'excerpt' | 'excerptColumn'> {
  if (line.length <= EXCERPT_LENGTH) return { excerpt: line }
  const start = Math.max(0, column - 1 - EXCERPT_LENGTH / 4)
  const end = start + EXCERPT_LENGTH
  const tail = line.slice(start, end) + (end < line.length ? '…' : '')
  return start === 0 ? { excerpt: tail } : { excerpt: `…${tail}`, excerptColumn: column - start + 1 }
}
