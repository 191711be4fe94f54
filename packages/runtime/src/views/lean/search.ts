import {
  type Detail,
  estimateTokens,
  findTool,
  type Ir,
  isFile,
  isPaged,
  kindTraits,
  labelOf,
  outline,
  resolve,
  shortArgumentsSchema,
  singular,
  successResponse,
  type Tool,
  wordsOf,
} from '@x-cli/ir'
import { bodyKind } from '@x-cli/wire'
import type { Description, SearchAnswer } from '../../core/catalogue.js'
import { nameResource } from '../../discovery/map/place.js'
import { fieldNames } from './fields.js'
import type { Reader } from './reply.js'

const FIRST_HIT_TOKENS = 300
const OTHER_HIT_TOKENS = 80
const WEAK_ANSWER_TOKENS = 590
const MAX_REQUIRED_NAMED = 6
const FILLER = /^(an?|the|of|for)$/

const DETAILS: Detail[] = [
  { depth: 2, maxEnum: 4, optional: 0 },
  { depth: 2, maxEnum: 6, optional: 8 },
  { depth: 2, maxEnum: 8, optional: 20 },
  { depth: 2, maxEnum: 12 },
  { depth: 2, maxEnum: 12, meaning: 0 },
  { depth: 3, maxEnum: 12, meaning: 0 },
]

/** The best hit of each phrasing ready to call, a line for each other, and the way on if none of them is right. */
export function leanSearch({ results, best = [], opened, note, map }: SearchAnswer, reader: Reader): string {
  const tools = results.flatMap(({ id }) => findTool(reader.ir, id) ?? [])
  const lines = tools.map((tool) => renderLine(tool, reader))
  const [first, ...others] = tools
  if (!first || opened) return joinLines(note, ...lines, map)
  const details = others.map((tool, at) =>
    best.includes(tool.id) ? renderCall(tool, reader, OTHER_HIT_TOKENS) : lines[at + 1],
  )
  const hits = joinLines(note, renderFirst(first, reader), others.length > 0 && 'Others:', ...details)
  const resource = nameResource(reader.ir, first)
  if (!map) return joinLines(hits, `Else search ${resource && `"${resource}" or `}"/"`)
  return estimateTokens(hits + map) <= WEAK_ANSWER_TOKENS ? joinLines(hits, map) : joinLines(note, ...lines, map)
}

const joinLines = (...lines: (string | false | null | undefined)[]): string => lines.filter(Boolean).join('\n')

function renderLine(tool: Tool, { ir, nameOf }: Reader): string {
  const [name, { desc }] = [nameOf(tool), labelOf(tool)]
  const named = new Set(wordsOf(name).map(singular))
  const repeatsName = wordsOf(desc).every((word) => named.has(singular(word)) || FILLER.test(word))
  return `${name}(${requiredOf(tool)})${repeatsName ? '' : ` ${desc}`}${isPaged(ir, tool) ? ' (paged)' : ''}`
}

function renderCall(tool: Tool, reader: Reader, tokens: number): string {
  const schema = shortArgumentsSchema(tool)
  const args = Object.keys(schema.properties).length
    ? outline(schema, { schemas: reader.ir.schemas, direction: 'request', tokens, details: DETAILS })
    : undefined
  const head = headOf(tool, labelOf(tool).desc, reader)
  return `${head}\nargs: ${args?.text ?? '{}'}${args?.isCut ? ' (describe shows more)' : ''}`
}

function renderFirst(tool: Tool, reader: Reader): string {
  const { ir } = reader
  const fields = fileReplyOf(tool, ir) ?? (tool.output && fieldNames(tool.output, ir.schemas))
  return joinLines(renderCall(tool, reader, FIRST_HIT_TOKENS), fields && `reply: ${fields}`)
}

function fileReplyOf(tool: Tool, { schemas }: Ir): string | undefined {
  const { request } = kindTraits(tool)
  const [schema, type] = [tool.output, request && successResponse(request)?.content_type]
  const isDownload =
    (schema && isFile(resolve(schema, schemas))) || (type && !type.includes('*') && bodyKind(type) === 'binary')
  return isDownload ? `a file${type ? ` (${type})` : ''}` : undefined
}

function headOf(tool: Tool, desc: string, { ir, nameOf }: Reader): string {
  const kind = kindTraits(tool).verb ?? tool.kind
  return `${nameOf(tool)} (${kind}${isPaged(ir, tool) ? ', paged' : ''}) ${desc}`
}

function requiredOf(tool: Tool): string {
  const { required = [], properties } = shortArgumentsSchema(tool)
  const names = [...new Set([...required, ...('body' in properties ? ['body'] : [])])]
  return names.slice(0, MAX_REQUIRED_NAMED).join(',') + (names.length > MAX_REQUIRED_NAMED ? ',…' : '')
}

export function leanDescription({ id, desc, schema }: Description, isType: boolean, reader: Reader): string {
  const tool = findTool(reader.ir, id)
  return isType || !tool ? schema : joinLines(headOf(tool, desc, reader), schema)
}
