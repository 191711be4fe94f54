import { parse, printParseErrorCode, visit } from 'jsonc-parser'
import { linesOf } from '../problems/lines.js'
import { SourceError } from '../problems/problem.js'
import { checkBounds } from './bounds.js'
import { isProseFile, looksLikeJson } from './file-kinds.js'
import { parseYamlText } from './yaml.js'

/** The data of a JSON or YAML text. Throws a SourceError. */
export function parseText(file: string, text: string): unknown {
  const data = parseUnchecked(file, text)
  checkBounds(data, file, text.length)
  return data
}

function parseUnchecked(file: string, text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    if (isProseFile(file) && !/^(openapi|swagger):/m.test(text)) return text
    return looksLikeJson(file, text) ? parseWithComments(file, text) : parseYamlText(file, text)
  }
}

function parseWithComments(file: string, text: string): unknown {
  const refuse = (reason: string, offset: number): never => {
    const position = linesOf(text).positionAt(offset)
    throw new SourceError('syntax', `This is not valid JSON: ${reason}.`, { file, pointer: [], position })
  }
  const onError = (code: number, offset: number): never =>
    refuse(
      printParseErrorCode(code)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase(),
      offset,
    )
  try {
    visit(text, { onError }, { allowTrailingComma: true })
    return parse(text, [], { allowTrailingComma: true })
  } catch (error) {
    if (error instanceof RangeError) refuse('it is nested too deeply', 0)
    throw error
  }
}
