import type { Ir, Tool } from '@x-cli/ir'
import {
  CallError,
  type Detail,
  kindTraits,
  opening,
  outline,
  reachableNames,
  refTo,
  resolve,
  type Schema,
  type Schemas,
  shapeOf,
  shortArgumentsSchema,
  shortNameOf,
  toolsOf,
  typeName,
} from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'

const TYPE_TOKENS = 1800
const DESCRIPTION_TOKENS = 200
const FIELDS_ON_A_PAGE = 60
const VALUES_ON_A_PAGE = 150
const BRANCHES_ON_A_PAGE = 12

const DETAILS: Detail[] = [
  { depth: 0, maxEnum: VALUES_ON_A_PAGE },
  { depth: 1, maxEnum: 4 },
  { depth: 1, maxEnum: 20, meaning: 10 },
  { depth: 1, maxEnum: VALUES_ON_A_PAGE, meaning: 40 },
  { depth: 2, maxEnum: VALUES_ON_A_PAGE, meaning: 40 },
]

interface Found {
  schema: Schema
  direction: 'request' | 'response'
}

/** One of a tool's types by its name or path (`User`, `body.config`, `reply.items`), and `:2` for its second page. */
export function openType(ir: Ir, tool: Tool, type: string, allowed: (tool: Tool) => boolean): string {
  const [, path = type, page = '1'] = /^(.*):([1-9]\d*)$/s.exec(type) ?? []
  const { schema, direction } = find(ir, tool, path.trim(), allowed)
  const pages = pagesOf(schema, ir.schemas)
  const shown = pages[Number(page) - 1]
  if (!shown) throw new CallError('INVALID_ARGUMENTS', `The type "${path}" ends at page ${pages.length}.`)
  const details = shapeOf(shown, ir.schemas).types.has('object') || shown.items ? DETAILS : DETAILS.slice(3)
  const { text } = outline(shown, { schemas: ir.schemas, direction, tokens: TYPE_TOKENS, details })
  const onward =
    Number(page) < pages.length ? `\n// Continued in type ${JSON.stringify(`${path}:${Number(page) + 1}`)}.` : ''
  const about = opening(resolve(schema, ir.schemas).description ?? '', DESCRIPTION_TOKENS)
  return `type ${typeName(path)} = ${text}${about && `\n// ${about}`}${onward}`
}

/** Every type that an allowed tool reaches, in its failures too. A hidden tool's own types stay hidden. */
function addOtherTypes(roots: Map<string, Found>, ir: Ir, allowed: (tool: Tool) => boolean): void {
  const tools = toolsOf(ir).filter(allowed)
  const replies = tools.flatMap((tool) => kindTraits(tool).request?.responses ?? [{ schema: tool.output }])
  const sides: [Found['direction'], Schema[]][] = [
    ['response', replies.flatMap(({ schema }) => schema ?? [])],
    ['request', tools.map(({ input }) => input)],
  ]
  for (const [direction, schemas] of sides) {
    for (const name of reachableNames(schemas, ir.schemas)) {
      const found = { schema: { $ref: refTo(name) }, direction }
      for (const key of [typeName(name), name]) if (!roots.has(key)) roots.set(key, found)
    }
  }
}

function rootsOf(schemas: Schemas, tool: Tool): Map<string, Found> {
  const roots = new Map<string, Found>()
  const [args, reply] = [tool.input, tool.output]
  const sides: Found[] = [
    { schema: reply ?? {}, direction: 'response' },
    { schema: args, direction: 'request' },
  ]
  for (const { schema, direction } of sides) {
    for (const name of reachableNames([schema], schemas)) {
      for (const key of [typeName(name), name]) roots.set(key, { schema: { $ref: refTo(name) }, direction })
    }
  }
  for (const key of ['reply', 'Reply']) if (reply) roots.set(key, { schema: reply, direction: 'response' })
  roots.set('args', { schema: args, direction: 'request' })
  for (const [name, schema] of Object.entries({ ...args.properties, ...shortArgumentsSchema(tool).properties }))
    roots.set(name, { schema, direction: 'request' })
  return roots
}

function find(ir: Ir, tool: Tool, path: string, allowed: (tool: Tool) => boolean): Found {
  const { schemas } = ir
  const roots = rootsOf(schemas, tool)
  if (!roots.has(path) && !roots.has(path.replace(/[.[].*/s, ''))) addOtherTypes(roots, ir, allowed)
  const [first = '', ...rest] = roots.has(path) ? [path] : path.replaceAll('[]', '').split('.')
  const root = roots.get(first)
  if (!root) throw missing(`${shortNameOf(ir, tool)} has no type or argument "${first}".`, first, roots.keys())
  let { schema } = root
  for (const name of rest) {
    const { properties } = shapeOf(contentOf(schema, schemas), schemas)
    const field = properties.get(name)
    if (!field) throw missing(`In "${path}", there is no field "${name}".`, name, properties.keys())
    schema = field
  }
  return { ...root, schema }
}

const missing = (message: string, word: string, known: Iterable<string>): CallError =>
  new CallError('INVALID_ARGUMENTS', message + didYouMean(word, known))

/** The schema of a list's items or a map's values, or else the schema itself. */
function contentOf(schema: Schema, schemas: Schemas): Schema {
  const { properties, items, additional } = shapeOf(schema, schemas)
  return (properties.size === 0 && (items ?? additional)) || schema
}

function pagesOf(whole: Schema, schemas: Schemas): Schema[] {
  const { items } = shapeOf(whole, schemas)
  const pages = split(resolve(items ?? whole, schemas), schemas)
  return items ? pages.map((page) => ({ type: 'array', items: page })) : pages
}

function split(schema: Schema, schemas: Schemas): Schema[] {
  const { properties, required } = shapeOf(schema, schemas)
  const branches = schema.oneOf ?? schema.anyOf ?? []
  if (schema.enum?.length) return chunks(schema.enum, VALUES_ON_A_PAGE).map((values) => ({ enum: values }))
  if (branches.length > BRANCHES_ON_A_PAGE && !schema.properties) {
    return chunks(branches, BRANCHES_ON_A_PAGE).map((oneOf) => ({ oneOf }))
  }
  if (properties.size <= FIELDS_ON_A_PAGE) return [schema]
  return chunks([...properties], FIELDS_ON_A_PAGE).map((fields) => ({
    type: 'object',
    properties: Object.fromEntries(fields),
    required: fields.map(([name]) => name).filter((name) => required.has(name)),
  }))
}

const chunks = <Item>(items: Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, index) => items.slice(index * size, (index + 1) * size))
