import type { CliTool, Endpoint, Ir, Response, Tool } from '@x-cli/ir'
import { clip, refName, type Schema, type Schemas, successResponse, typeName, withoutLinks } from '@x-cli/ir'
import { cached, memoize, memoizePair } from '@x-cli/util'
import { WORDING } from '../wording.js'
import { namedOutlines, outlineOf } from './outline.js'
import { code, inline } from './text.js'

/** A type this short is written out, whatever its name. */
const SHORT_TYPE_CHARS = 60
const MEANING_CHARS = 200

/** The responses that share one schema. */
export interface ReplyGroup {
  isSuccess: boolean
  statuses: string[]
  /** Each status with what it means. */
  meanings: string
  /** The body's type, by name where it is long. */
  type?: string
  /** The schema that `type` names. */
  name?: string
  /** The schemas that its fields name. */
  inner?: Set<string>
}

export function replyGroups(ir: Ir, endpoint: Endpoint): ReplyGroup[] {
  const main = successResponse(endpoint)
  const groups = new Map<string, ReplyGroup>()
  for (const response of endpoint.responses) {
    const isSuccess = response === main || (response.status > 0 && response.status < 300)
    const { body, status, meaning } = describeResponse(ir, response)
    const key = `${isSuccess}${body.type}`
    const group = groups.get(key)
    if (!group) groups.set(key, { isSuccess, statuses: [status], meanings: meaning, ...body })
    else {
      group.statuses.push(status)
      group.meanings += `; ${meaning}`
    }
  }
  return [...groups.values()]
}

/** Operations share their error replies. */
const describeResponse = memoizePair((ir: Ir, response: Response) => {
  const status = statusOf(response) ?? WORDING[ir.lang].otherStatus
  const meaning = `**${status}** ${inline(clip(withoutLinks(response.description ?? ''), MEANING_CHARS))}`.trimEnd()
  return { body: bodyOf(response, ir.schemas), status, meaning }
})

/** Plain text needs no description. */
export const describeCommandOutput = ({ schemas }: Ir, { format, output }: CliTool): ReplyGroup[] =>
  output && format !== 'text'
    ? [{ isSuccess: true, statuses: [format], meanings: `**${format}**`, ...describeBody(schemas, output) }]
    : []

export const describeOutput = ({ schemas }: Ir, { output }: Tool): ReplyGroup[] =>
  output ? [{ isSuccess: true, statuses: ['json'], meanings: '**json**', ...describeBody(schemas, output) }] : []

function statusOf({ status, range }: Response): string | undefined {
  if (status === 0) return undefined
  return range ? `${status / 100}XX` : String(status)
}

type Body = Pick<ReplyGroup, 'type' | 'name' | 'inner'>

function bodyOf({ schema, content_type }: Response, schemas: Schemas): Body {
  const media = content_type && !/json|\*\/\*/.test(content_type) ? ` (${inline(content_type)})` : ''
  if (!schema) return media ? { type: media.trim() } : {}
  const body = describeBody(schemas, schema)
  return media ? { ...body, type: body.type + media } : body
}

const describeBody = memoizePair((schemas: Schemas, schema: Schema): Body => {
  const $ref = schema.$ref ?? (schema.type === 'array' ? schema.items?.$ref : undefined)
  const name = $ref === undefined ? undefined : refName($ref)
  const isList = $ref !== schema.$ref
  const { text, named } = name === undefined ? outlineOf(schema, schemas) : namedOutlines(schemas)(name)
  const isShort = !isList && named.size === 0 && text.length <= SHORT_TYPE_CHARS
  if (name === undefined || isShort) return { type: code(text), inner: named }
  return { type: code(typeName(name) + (isList ? '[]' : '')), name, inner: named }
})

const definitionsIn = memoize((schemas: Schemas) =>
  cached((name: string) => code(`${typeName(name)} = ${namedOutlines(schemas)(name).text}`)),
)

/** `Name = { ... }`. */
export const definitionOf = (name: string, schemas: Schemas): string => definitionsIn(schemas)(name)
