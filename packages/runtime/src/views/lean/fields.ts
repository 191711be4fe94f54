import { isMarked, type Schema, type Schemas, shapeOf } from '@x-cli/ir'

/** The most fields named at each level. */
const MAX_FIELDS = [36, 4]
const LINK_NAME = /_ur[li]$|[a-z]Ur[li]$|^(url|_links)$/
const IDENTIFYING = /^(id|name|login|username|title|key|slug|email|number|type|ref|sha|code|label|value)$/i
/** A reply with no more fields than this, one of them an object or a list, may only wrap its content. */
const WRAPPER_FIELDS = 10

/** A reply's field names, as `[{id,user{id,login,…}}]`: what it takes to write a selection or a script. */
export function fieldNames(schema: Schema, schemas: Schemas, level = 0, wrappers = 0): string {
  const { items, properties, types } = shapeOf(schema, schemas)
  if (types.has('array') && properties.size === 0) {
    return `[${wrappers > 3 ? '' : fieldNames(items ?? {}, schemas, level, wrappers + 1)}]`
  }
  const all = [...properties].filter(([, field]) => !isMarked(field, 'writeOnly', schemas))
  if (all.length === 0) return ''
  const most = MAX_FIELDS[level]
  if (most === undefined) return '{…}'
  const plain = all.filter(([name]) => !LINK_NAME.test(name))
  const telling = level > 0 && plain.length > most ? plain.filter(([name]) => IDENTIFYING.test(name)) : []
  const shown = (telling.length > 0 ? telling : plain).slice(0, most)
  const content = level === 0 && wrappers < 2 && all.length <= WRAPPER_FIELDS ? contentOf(all, schemas) : undefined
  const described = new Map<string, string>()
  const names = shown.map(([name, field]) => {
    if (name === content) return name + fieldNames(field, schemas, level, wrappers + 1)
    const inner = fieldNames(field, schemas, level + 1)
    // The second user or label looks like the first.
    const fields = inner.replace(/^\[|\]$/g, '')
    const twin = fields.length > '{…}'.length ? described.get(fields) : undefined
    if (twin) return name + inner.replace(fields, () => `{as ${twin}}`)
    described.set(fields, name)
    return name + inner
  })
  return `{${[...names, ...(shown.length < all.length ? ['…'] : [])].join(',')}}`
}

/** Of a record without an id, the field that holds the most. */
function contentOf(fields: [string, Schema][], schemas: Schemas): string | undefined {
  if (fields.some(([name]) => IDENTIFYING.test(name) && !/^(id|code)$/i.test(name))) return undefined
  const sizeOf = (field: Schema): number => shapeOf(shapeOf(field, schemas).items ?? field, schemas).properties.size
  return fields.toSorted(([, one], [, other]) => sizeOf(other) - sizeOf(one))[0]?.[0]
}
