import { linesOf } from '../problems/lines.js'
import { SourceError } from '../problems/problem.js'
import { checkBounds } from './bounds.js'
import { isProseFile, looksLikeJson } from './file-kinds.js'

type Parser = (file: string, text: string) => unknown

let slowParsers: { yaml: Parser; jsonc: Parser } | undefined

/** Thrown by `parseNow` for a text that `JSON.parse` cannot read, until `loadParsers` has run. */
export class ParsersNeeded extends Error {}

export async function loadParsers(): Promise<void> {
  const [{ parseYamlText }, jsonc] = await Promise.all([import('./yaml.js'), import('jsonc-parser')])
  slowParsers = { yaml: parseYamlText, jsonc: (file, text) => parseWithComments(file, text, jsonc) }
}

/** The data of a JSON or YAML text. Throws a SourceError. */
export async function parseText(file: string, text: string): Promise<unknown> {
  try {
    return parseNow(file, text)
  } catch (error) {
    if (!(error instanceof ParsersNeeded)) throw error
    await loadParsers()
    return parseNow(file, text)
  }
}

export function parseNow(file: string, text: string): unknown {
  const data = parseUnchecked(file, text)
  checkBounds(data, file, text.length)
  return data
}

function parseUnchecked(file: string, text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    if (isProseFile(file) && !/^(openapi|swagger):/m.test(text)) return text
    if (!slowParsers) throw new ParsersNeeded()
    return looksLikeJson(file, text) ? slowParsers.jsonc(file, text) : slowParsers.yaml(file, text)
  }
}

function parseWithComments(file: string, text: string, jsonc: typeof import('jsonc-parser')): unknown {
  const refuse = (reason: string, offset: number): never => {
    const position = linesOf(text).positionAt(offset)
    throw new SourceError('syntax', `This is not valid JSON: ${reason}.`, { file, pointer: [], position })
  }
  const onError = (code: number, offset: number): never =>
    refuse(
      jsonc
        .printParseErrorCode(code)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase(),
      offset,
    )
  try {
    jsonc.visit(text, { onError }, { allowTrailingComma: true })
    return jsonc.parse(text, [], { allowTrailingComma: true })
  } catch (error) {
    if (error instanceof RangeError) refuse('it is nested too deeply', 0)
    throw error
  }
}
