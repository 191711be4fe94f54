import { BODY_ARG, EACH_ITEM, kindTraits, type Schema, type Schemas, shapeOf, type Tool } from '@x-cli/ir'
import type { Statement } from '../statement.js'

/** An argument, or a field within one. */
export interface ArgumentPlace {
  /** From the flat arguments. `*` stands for a list's items. */
  path: string[]
  schema: Schema
}

export const isInDocument = ({ key }: Statement): boolean => key === 'x-agent'

/** Whether the statement names this tool, and is no pattern. */
export const isByName = ({ isExact, key }: Statement, tool: Tool): boolean =>
  isExact || [tool.id, tool.tool_name, tool.short_name].includes(key)

export const quoteTool = (tool: Tool): string => JSON.stringify(tool.short_name ?? tool.id)

/** What `amount`, `query.amount` or `body.items.price` stands for, in a tool of any kind. A parameter comes first. */
export function findPlaces(tool: Tool, written: string, schemas: Schemas): ArgumentPlace[] {
  const { request, aliases } = kindTraits(tool)
  const name = written.trim().replace(/\[\*?\]|\.\*(?=\.)/g, '')
  const params = (request?.params ?? []).filter(({ name: own, location }) =>
    [own, `${location}.${own}`].some(
      (each) => each === name || (location === 'header' && each.toLowerCase() === name.toLowerCase()),
    ),
  )
  const args = [...params.map(({ arg }) => arg), ...aliases().flatMap(([alias, own]) => (own === name ? alias : []))]
  const paths = new Set([...args, name, ...(request ? [`${BODY_ARG}.${name}`] : [])])
  return [...paths].flatMap((path) => followKeys({ path: [], schema: tool.input }, path, schemas) ?? [])
}

function followKeys({ path, schema }: ArgumentPlace, rest: string, schemas: Schemas): ArgumentPlace | undefined {
  const { properties, items } = shapeOf(schema, schemas)
  const whole = properties.get(rest)
  if (whole) return { path: [...path, rest], schema: whole }
  // A field's own name may hold dots.
  for (const [key, field] of properties) {
    if (rest.startsWith(`${key}.`))
      return followKeys({ path: [...path, key], schema: field }, rest.slice(key.length + 1), schemas)
  }
  const isEndless = path.at(-1) === EACH_ITEM && path.at(-2) === EACH_ITEM
  return items && !isEndless ? followKeys({ path: [...path, EACH_ITEM], schema: items }, rest, schemas) : undefined
}
