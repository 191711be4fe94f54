import type { Endpoint, Ir, Schema, Schemas, Tool } from '@x-cli/ir'
import { shapeOf, successResponse } from '@x-cli/ir'
import { own } from '@x-cli/util'

/** What is indexed of a tool. */
export interface Texts {
  title: string
  path: string
  about: string
  /** What it takes and gives: people ask for a birthday, or to close something, which only its fields mention. */
  fields: string
  /** The other things whose ids its reply gives. */
  gives: string
}

/** How much is read of each tool. */
export interface Room {
  descriptionChars: number
  fields: number
}

const TITLE_CHARS = 160
const MOST_ENUM_VALUES = 12
const SENTENCE_END = /\. (?=[A-Z])|。/
const LINK_TARGET = /\]\([^)]*\)?|https?:\S+/g
const PLACEHOLDER_OR_PREFIX = /\{[^{}]*\}|\/(?:api|v\d+)(?=\/)/g
const ITEM_PATH = /([^/{}]+)(?:\/\{[^{}]*\})+\/?$/

export function textsOf(ir: Ir, tool: Tool, room: Room): Texts {
  const description = (tool.description ?? '').slice(0, room.descriptionChars).replace(LINK_TARGET, ' ')
  if (tool.kind !== 'endpoint') {
    const parts = tool.kind === 'workflow' ? tool.steps.map(({ name }) => name) : [tool.command, ...tool.subcommand]
    const title = (tool.description ?? '').slice(0, TITLE_CHARS)
    const fields = Object.keys(tool.input_schema.properties).join(' ')
    return { title, path: tool.id, about: `${parts.join(' ')} ${description}`, fields, gives: '' }
  }
  const name = tool.operation_id ?? ''
  // A summary's later sentences are remarks, which would water down the words that say what the tool does.
  const [title = '', ...remarks] = (tool.summary || name || description).slice(0, TITLE_CHARS).split(SENTENCE_END)
  return {
    title,
    path: tool.path.replace(PLACEHOLDER_OR_PREFIX, ''),
    about: `${tool.tags.join(' ')} ${name} ${remarks.join(' ')} ${description}`,
    fields: fieldNames(tool, ir.schemas, room.fields).join(' '),
    gives: tool.method === 'GET' ? givenNames(ir, tool).join(' ') : '',
  }
}

const valuesOf = (schema: Schema): string[] => schema.enum?.slice(0, MOST_ENUM_VALUES).map(String) ?? []

function fieldNames(endpoint: Endpoint, schemas: Schemas, room: number): string[] {
  const names: string[] = []
  for (const { location, name, schema } of endpoint.params) {
    if (location === 'path') names.push(...valuesOf(schema))
    else if (location === 'query' && !/page|limit|offset/i.test(name)) names.push(name)
  }
  const isRead = endpoint.method === 'GET'
  const schema = isRead
    ? room >= FEWEST_REPLY_FIELDS && successResponse(endpoint)?.schema
    : endpoint.request_body?.schema
  const shape = schema && shapeOf(schema, schemas)
  const record = shape && (shape.items ? shapeOf(shape.items, schemas) : shape)
  for (const [name, field] of record ? record.properties : []) {
    if (names.length >= room) break
    names.push(name, ...valuesOf(field))
  }
  return names.slice(0, room)
}

/** A reply's first few fields are its ids and addresses, which nobody searches for. */
const FEWEST_REPLY_FIELDS = 15

function givenNames(ir: Ir, { id }: Endpoint): string[] {
  return (own(ir.relates, id) ?? []).flatMap((relation) => {
    const target = relation.from && own(ir.endpoints, relation.id)
    return (target && ITEM_PATH.exec(target.path)?.[1]) ?? []
  })
}
