import { mapSubschemas, resolve, type Schema, type Schemas } from '@x-cli/ir'
import { isRecord, mapValues, omit, own } from '@x-cli/util'

/** The keywords whose schemas speak of the same fields: the value's own, or those of a list's items. */
const SAME_LEVEL = new Set([
  'allOf',
  'anyOf',
  'oneOf',
  'if',
  'then',
  'else',
  'dependentSchemas',
  'items',
  'prefixItems',
  'contains',
])

/**
 * The schema without one field. Named schemas serve other operations too, so those on the way to the field are
 * written out in place. A schema that lacks the field is returned as it is.
 */
export function withoutField(root: Schema, path: string[], schemas: Schemas): Schema {
  const [name = '', ...rest] = path
  const known = new Map<string, Schema | undefined>()

  function visit(schema: Schema): Schema {
    const { $ref, ...siblings } = schema
    if ($ref === undefined) return visitResolved(schema)
    if (!known.has($ref)) {
      // A schema that holds itself stays a reference there.
      known.set($ref, undefined)
      const target = resolve({ $ref }, schemas)
      const changed = visitResolved(target)
      if (changed !== target) known.set($ref, changed)
    }
    const [target, beside] = [known.get($ref), visitResolved(siblings)]
    if (target) return Object.keys(beside).length > 0 ? { ...beside, allOf: [target, ...(beside.allOf ?? [])] } : target
    return beside === siblings ? schema : { $ref, ...beside }
  }

  function visitResolved(schema: Schema): Schema {
    let isChanged = false
    const copy = mapSubschemas(schema, (inner, keyword) => {
      const result = SAME_LEVEL.has(keyword) ? visit(inner) : inner
      isChanged ||= result !== inner
      return result
    })
    const field = own(schema.properties, name)
    const narrowed = field && rest.length > 0 ? withoutField(field, rest, schemas) : field
    if (narrowed && narrowed !== field) copy.properties = { ...copy.properties, [name]: narrowed }
    else if (rest.length === 0 && (field || schema.required?.includes(name))) forget(copy, name)
    else if (!isChanged) return schema
    // Without the field, a condition fits more values, and would bind or count some that it did not.
    if (copy.if !== schema.if) for (const keyword of ['if', 'then', 'else'] as const) delete copy[keyword]
    if (copy.contains !== schema.contains) delete copy.maxContains
    if (copy.examples) copy.examples = copy.examples.map((example) => withoutValue(example, path))
    if (copy.default !== undefined) copy.default = withoutValue(copy.default, path)
    // The field may be all that told two branches apart.
    const { oneOf, ...others } = copy
    return oneOf && !copy.anyOf ? { ...others, anyOf: oneOf } : copy
  }

  return visit(root)
}

function forget(schema: Schema, name: string): void {
  const isOther = (field: string): boolean => field !== name
  if (schema.properties) schema.properties = omit(schema.properties, name)
  if (schema.required) schema.required = schema.required.filter(isOther)
  if (schema.required?.length === 0) delete schema.required
  if (schema.dependentRequired) {
    schema.dependentRequired = mapValues(omit(schema.dependentRequired, name), (names) => names.filter(isOther))
  }
}

/** An example without the field. */
export function withoutValue(value: unknown, path: string[]): unknown {
  const [name = '', ...rest] = path
  if (Array.isArray(value)) return value.map((item) => withoutValue(item, path))
  if (!isRecord(value) || !Object.hasOwn(value, name)) return value
  return rest.length === 0 ? omit(value, name) : { ...value, [name]: withoutValue(value[name], rest) }
}
