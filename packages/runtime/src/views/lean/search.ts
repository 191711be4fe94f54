import {
  type Detail,
  findTool,
  type Ir,
  isFile,
  isPaged,
  kindTraits,
  labelOf,
  outline,
  resolve,
  shortArgumentsSchema,
  successResponse,
  type Tool,
} from '@x-cli/ir'
import { bodyKind } from '@x-cli/wire'
import type { Description, SearchResult } from '../../core/catalogue.js'
import { fieldNames } from './fields.js'
import type { Reader } from './reply.js'

export const LEAN_SEARCH_RESULTS = 6
const FIRST_HIT_TOKENS = 300
const MOST_REQUIRED_NAMED = 6
const MOST_RELATES = 4

const DETAILS: Detail[] = [
  { depth: 2, maxEnum: 4, optional: 0 },
  { depth: 2, maxEnum: 6, optional: 8 },
  { depth: 2, maxEnum: 8, optional: 20 },
  { depth: 2, maxEnum: 12 },
  { depth: 2, maxEnum: 12, meaning: 0 },
  { depth: 3, maxEnum: 12, meaning: 0 },
]

/** The best hit ready to call, then a line for each other. */
export function leanSearch({ results, nouns }: { results: SearchResult[]; nouns?: string[] }, reader: Reader): string {
  const [first, ...others] = results.flatMap(({ id }) => findTool(reader.ir, id) ?? [])
  const hint = nouns?.length && `No good match? This API speaks of: ${nouns.join(', ')}.`
  if (!first) return hint || 'Nothing matches. Try other words.'
  const lines = others.map(
    (tool) =>
      `${reader.nameOf(tool)}(${requiredOf(tool)}) ${labelOf(tool).desc}${isPaged(reader.ir, tool) ? ' (paged)' : ''}`,
  )
  return [readyToCall(first, reader), lines.length > 0 && 'Others:', ...lines, hint].filter(Boolean).join('\n')
}

function readyToCall(tool: Tool, reader: Reader): string {
  const { ir } = reader
  const schema = shortArgumentsSchema(tool)
  const args = Object.keys(schema.properties).length
    ? outline(schema, { schemas: ir.schemas, direction: 'request', tokens: FIRST_HIT_TOKENS, details: DETAILS })
    : undefined
  const reply = tool.output
  const fields = fileReplyOf(tool, ir) ?? (reply && fieldNames(reply, ir.schemas))
  const lines = [
    headOf(tool, labelOf(tool).desc, reader),
    `args: ${args?.text ?? '{}'}${args?.isCut ? ' (describe shows more)' : ''}`,
    fields && `reply: ${fields}`,
  ]
  return lines.filter(Boolean).join('\n')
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
  return names.slice(0, MOST_REQUIRED_NAMED).join(',') + (names.length > MOST_REQUIRED_NAMED ? ',…' : '')
}

export function leanDescription({ id, desc, schema, relates }: Description, isType: boolean, reader: Reader): string {
  const tool = findTool(reader.ir, id)
  if (isType || !tool) return schema
  const related = relates.slice(0, MOST_RELATES).flatMap((relate) => {
    const other = findTool(reader.ir, relate.id)
    return other && other !== tool ? `${reader.nameOf(other)} (${relate.desc})` : []
  })
  const lines = [headOf(tool, desc, reader), schema, related.length > 0 && `Related: ${related.join(', ')}`]
  return lines.filter(Boolean).join('\n')
}
