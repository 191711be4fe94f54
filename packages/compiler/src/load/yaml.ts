import { binaryTag, CORE_SCHEMA, loadAll, mergeTag, omapTag, type ParserOptions, pairsTag, setTag } from 'js-yaml'
import { linesOf } from '../problems/lines.js'
import { SourceError } from '../problems/problem.js'
import { MAX_NESTING } from './limits.js'

/** Our own limits on depth and aliases say more, so the parser's lie above them. */
const PARSER_OPTIONS = { maxDepth: MAX_NESTING * 2 }
const MAX_MERGED_KEYS = 1_000_000
/** Without timestamps: a date stays the text that it was. */
const SCHEMA = CORE_SCHEMA.withTags(mergeTag, binaryTag, omapTag, pairsTag, setTag)
/** Each line that is indented anew costs another parse. */
const MAX_REPARSED_CHARACTERS = 30_000_000
const INDENT = ' '.repeat(64)

/** Causes that the eye misses and the parser does not name. */
const LOOKALIKES: [RegExp, string][] = [
  [/^\s*[\w$-]+：/m, ' A key here ends in a full-width colon.'],
  [/^ *[\u00a0\u3000]|:[\u00a0\u3000]/m, ' A space here is a no-break or full-width one.'],
  [/^```/m, ' Remove the Markdown fence.'],
]

interface Failure {
  reason?: string
  message: string
  mark?: { line: number; column: number; position: number }
}

/** YAML 1.2 with merge keys. */
export const parseYamlText = (file: string, written: string): unknown =>
  withYamlLeniency(file, written, (text, options) => {
    const documents = loadAll(text, { ...options, schema: SCHEMA, maxTotalMergeKeys: MAX_MERGED_KEYS })
    if (documents.length > 1) throw new Error('expected a single document in the stream, but found more')
    return documents[0]
  })

/**
 * Most parsers allow a line inside brackets or quotes to be indented too little, and real
 * documents rely on it. Indentation means nothing there, so such a line is indented and the text is read again.
 */
export function withYamlLeniency<Result>(
  file: string,
  written: string,
  parse: (text: string, options: ParserOptions) => Result,
): Result {
  let text = written
  let blamed: Failure | undefined
  let indentedLine = Number.NEGATIVE_INFINITY
  for (let reparsed = 0; ; ) {
    try {
      return parse(text, PARSER_OPTIONS)
    } catch (error) {
      const failure = error as Failure
      const { line, column, position } = failure.mark ?? { line: 0, column: 0, position: 0 }
      // After a quote or a bracket that is never closed, line after line fails. The first is nearest to the mistake.
      if (!blamed || line > indentedLine + 2) blamed = failure
      reparsed += position
      const canIndent = failure.reason === 'deficient indentation' && line > indentedLine && position < text.length
      if (!canIndent || reparsed > MAX_REPARSED_CHARACTERS)
        throw unquotedTemplate(file, written, blamed) ?? syntaxError(file, written, blamed)
      text = text.slice(0, position - column) + INDENT + text.slice(position - column)
      indentedLine = line
    }
  }
}

/** `text: {{ name }}` is a mapping whose key is a mapping, which the parser refuses without saying where. */
function unquotedTemplate(file: string, text: string, { reason }: Failure): SourceError | undefined {
  const offset = reason?.includes('complex keys') ? text.search(/\{\{(?<=^[^'"#\n]{0,200}[:,[-] {0,9}..)/m) : -1
  if (offset < 0) return undefined
  const message = 'YAML reads a value that begins with "{" as a mapping. Put it in quotes.'
  return new SourceError('syntax', message, { file, pointer: [], position: linesOf(text).positionAt(offset) })
}

function syntaxError(file: string, text: string, { reason, message, mark }: Failure): SourceError {
  const position = { line: (mark?.line ?? 0) + 1, column: (mark?.column ?? 0) + 1 }
  if (reason?.includes('maxDepth')) {
    const tooDeep = `Values are nested more than ${MAX_NESTING} levels deep.`
    return new SourceError('too-deep', tooDeep, { file, pointer: [], position })
  }
  const nearby = text
    .split('\n')
    .slice(Math.max(0, position.line - 2), position.line + 1)
    .join('\n')
  const cause = LOOKALIKES.find(([pattern]) => pattern.test(nearby))?.[1]
  const hint = reason === 'deficient indentation' ? ' Is a quote or a bracket above still open?' : (cause ?? '')
  return new SourceError('syntax', `This is not valid YAML: ${reason ?? message}.${hint}`, {
    file,
    pointer: [],
    position,
  })
}
