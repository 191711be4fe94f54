import { own, setOwn } from '../records.js'
import { type JsonType, resolve, type Schema, type Schemas } from '../schema.js'

/** Keywords that say something about a value and demand nothing of it. */
export const ANNOTATIONS: ReadonlySet<string> = new Set([
  'title',
  'description',
  'default',
  'examples',
  'deprecated',
  'readOnly',
  'writeOnly',
])

/** One schema for a reference or an `allOf`. What cannot be joined, such as two patterns, stays in `allOf`. */
export function flatten(schema: Schema, schemas: Schemas): Schema {
  const resolved = resolve(schema, schemas)
  if (!resolved.allOf) return resolved
  const merged: Schema = {}
  const followed = new Set<string>()
  const add = (part: Schema): void => {
    if (part.$ref !== undefined) {
      if (followed.has(part.$ref)) return
      followed.add(part.$ref)
    }
    const { allOf = [], ...keywords } = resolve(part, schemas)
    mergeInto(merged, keywords)
    allOf.forEach(add)
  }
  add(schema)
  return merged
}

function mergeInto(merged: Schema, { properties, required, type, ...others }: Schema): void {
  if (type) merged.type = merged.type ? commonTypes(merged.type, type) : type
  if (properties) merged.properties = mergeProperties(merged.properties, properties)
  if (required) merged.required = [...new Set([...(merged.required ?? []), ...required])]
  const known = merged as Record<string, unknown>
  const apart: Record<string, unknown> = {}
  const hadCondition = merged.if !== undefined
  for (const [keyword, value] of Object.entries(others)) {
    if (hadCondition && ['if', 'then', 'else'].includes(keyword)) apart[keyword] = value
    else if (!(keyword in known)) known[keyword] = value
    else if (!ANNOTATIONS.has(keyword) && !isSame(known[keyword], value)) apart[keyword] = value
  }
  if (Object.keys(apart).length > 0) merged.allOf = [...(merged.allOf ?? []), apart]
}

function mergeProperties(known: Schemas | undefined, added: Schemas): Schemas {
  const merged = { ...known }
  for (const [name, field] of Object.entries(added)) {
    const earlier = own(merged, name)
    setOwn(merged, name, earlier && !isSame(earlier, field) ? { allOf: [earlier, field] } : field)
  }
  return merged
}

function commonTypes(first: JsonType | JsonType[], second: JsonType | JsonType[]): JsonType | JsonType[] {
  const [left, right] = [[first].flat(), [second].flat()]
  const admits = (types: JsonType[], type: JsonType): boolean =>
    types.includes(type) || (type === 'integer' && types.includes('number'))
  const common = [...new Set([...left, ...right])].filter((type) => admits(left, type) && admits(right, type))
  return common.length > 1 ? common : (common[0] ?? first)
}

const isSame = (first: unknown, second: unknown): boolean =>
  first === second || JSON.stringify(first) === JSON.stringify(second)
