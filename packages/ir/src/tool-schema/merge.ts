import { cached, isEqual, memoize, own, setOwn } from '@x-cli/util'
import { withoutLoops } from '../loops.js'
import { type JsonType, LOWER_BOUNDS, refName, type Schema, type Schemas, UPPER_BOUNDS } from '../schema.js'

/** Keywords that say something about a value and demand nothing of it. */
export const ANNOTATIONS: ReadonlySet<string> = new Set([
  'title',
  'description',
  'x-meanings',
  'default',
  'examples',
  'deprecated',
  'readOnly',
  'writeOnly',
])

/** One schema for a reference or an `allOf`. What cannot be joined, such as two patterns, stays in `allOf`. */
export function flatten(schema: Schema, schemas: Schemas): Schema {
  if (schema.$ref === undefined && !schema.allOf) return schema
  const merged: Schema = {}
  const parts = [schema]
  const followed = new Set<string>()
  for (let part = parts.pop(); part; part = parts.pop()) {
    const { $ref, allOf = [], ...keywords } = part
    mergeInto(merged, keywords)
    parts.push(...allOf.toReversed())
    if ($ref === undefined || followed.has($ref)) continue
    followed.add($ref)
    parts.push(targetsIn(schemas)($ref))
  }
  return merged
}

const targetsIn = memoize((schemas: Schemas) => cached(($ref: string) => withoutLoops(refName($ref), schemas)))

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
    else if (keyword === 'enum') merged.enum = commonValues(merged.enum ?? [], value as unknown[])
    else if (LOWER_BOUNDS.some((bound) => bound === keyword))
      known[keyword] = Math.max(Number(known[keyword]), Number(value))
    else if (UPPER_BOUNDS.some((bound) => bound === keyword))
      known[keyword] = Math.min(Number(known[keyword]), Number(value))
    else if (keyword === 'items') merged.items = { allOf: [merged.items ?? {}, value as Schema] }
    else if (!ANNOTATIONS.has(keyword) && !isEqual(known[keyword], value)) apart[keyword] = value
  }
  if (Object.keys(apart).length > 0) merged.allOf = [...(merged.allOf ?? []), apart]
}

function mergeProperties(known: Schemas | undefined, added: Schemas): Schemas {
  if (!known) return added
  const merged = { ...known }
  for (const name of Object.keys(added)) {
    const field = added[name] as Schema
    const earlier = own(merged, name)
    setOwn(merged, name, earlier && !isEqual(earlier, field) ? { allOf: [earlier, field] } : field)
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

function commonValues(first: unknown[], second: unknown[]): unknown[] {
  const allowed = new Set(second.map((value) => JSON.stringify(value)))
  const common = first.filter((value) => allowed.has(JSON.stringify(value)))
  return common.length > 0 ? common : first
}
