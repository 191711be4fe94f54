import { getLineColLocation } from '@redocly/openapi-core/lib/format/codeframes.js'
import { Source } from '@redocly/openapi-core/lib/resolve.js'
import { formatPointer } from '../load/pointer.js'
import type { Position, Where } from './problem.js'

export function createYamlFinder(file: string, text: string): (where: Where) => Position {
  const source = new Source(file, text.replace(/\r\n?/g, '\n'))
  return ({ pointer, atKey }) => {
    const { start } = getLineColLocation({ source, pointer: formatPointer(pointer), reportOnKey: atKey })
    return { line: start.line, column: start.col }
  }
}
