import type { Endpoint, Ir, Response } from '@x-cli/ir/model'
import { memoize } from '@x-cli/ir/records'
import { refName, type Schema, type Schemas } from '@x-cli/ir/schema'
import { clip, withoutLinks } from '@x-cli/ir/tool-schema/prose'
import { successResponse } from '@x-cli/ir/tools'
import { renderType } from '@x-cli/ir/typescript/render'
import { typeName } from '@x-cli/ir/typescript/syntax'
import { WORDING } from '../wording.js'
import { code, inline } from './text.js'

/** An outline goes a level deeper while it stays within this. */
const OUTLINE_CHARS = 1200
/** Even its first level is cut here. */
const MAX_OUTLINE_CHARS = 3000
const MAX_LEVELS = 5
const MAX_TYPES_OPENED = 60
const MEANING_CHARS = 200

/** The responses that share one schema. */
export interface ReplyGroup {
  isSuccess: boolean
  statuses: string[]
  /** Each status with what it means. */
  meanings: string
  /** The body's type, by name where it has one. */
  type?: string
  /** What that name stands for. */
  definition?: string
}

export function replyGroups(ir: Ir, endpoint: Endpoint): ReplyGroup[] {
  const main = successResponse(endpoint)
  const groups = new Map<string, ReplyGroup>()
  for (const response of endpoint.responses) {
    const isSuccess = response === main || (response.status > 0 && response.status < 300)
    const body = bodyOf(response, ir.schemas)
    const status = statusOf(response) ?? WORDING[ir.lang].otherStatus
    const meaning = `**${status}** ${inline(clip(withoutLinks(response.description ?? ''), MEANING_CHARS))}`.trimEnd()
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

function statusOf({ status, range }: Response): string | undefined {
  if (status === 0) return undefined
  return range ? `${status / 100}XX` : String(status)
}

function bodyOf({ schema, content_type }: Response, schemas: Schemas): Pick<ReplyGroup, 'type' | 'definition'> {
  const media = content_type && !/json|\*\/\*/.test(content_type) ? ` (${inline(content_type)})` : ''
  if (!schema) return media ? { type: media.trim() } : {}
  const $ref = schema.$ref ?? (schema.type === 'array' ? schema.items?.$ref : undefined)
  if ($ref === undefined) return { type: code(outline(schema, schemas)) + media }
  const name = typeName(refName($ref))
  const definitions = definitionsIn(schemas)
  if (!definitions.has($ref)) definitions.set($ref, code(`${name} = ${outline({ $ref }, schemas)}`))
  return { type: code(schema.$ref ? name : `${name}[]`) + media, definition: definitions.get($ref) }
}

const definitionsIn = memoize((_schemas: Schemas) => new Map<string, string>())

/** A reply's type as TypeScript, as deep as fits. */
function outline(schema: Schema, schemas: Schemas): string {
  let text = render(schema, schemas, 1)
  for (let depth = 2; depth <= MAX_LEVELS && text.length < OUTLINE_CHARS; depth++) {
    const deeper = render(schema, schemas, depth)
    if (deeper === text || deeper.length > OUTLINE_CHARS) break
    text = deeper
  }
  return clip(text, MAX_OUTLINE_CHARS)
}

function render(schema: Schema, schemas: Schemas, depth: number): string {
  let opened = 0
  const reference = (name: string): string | undefined => (++opened > MAX_TYPES_OPENED ? typeName(name) : undefined)
  return renderType(schema, schemas, { direction: 'response', depth, reference, maxEnum: 12, file: 'File' })
}
