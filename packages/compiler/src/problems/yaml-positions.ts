import { getLineColLocation } from '@redocly/openapi-core/lib/format/codeframes.js'
import { Source } from '@redocly/openapi-core/lib/resolve.js'
import { formatPointer } from '../load/pointer.js'
import type { Position, Where } from './problem.js'

export function createYamlFinder(file: string, text: string): (where: Where) => Position {
  const source = new Source(file, text.replace(/\r\n?/g, '\n'))
  const find = ({ pointer, atKey }: Omit<Where, 'file'>): Position => {
    const { start, end } = getLineColLocation({ source, pointer: formatPointer(pointer), reportOnKey: atKey })
    // An empty value has no place of its own: its key stands in, or else what holds it.
    const isEmpty = !end || (end.line === start.line && end.col <= start.col)
    if (isEmpty && pointer.length > 0) return find(atKey ? { pointer: pointer.slice(0, -1) } : { pointer, atKey: true })
    return { line: start.line, column: start.col }
  }
  return find
}
