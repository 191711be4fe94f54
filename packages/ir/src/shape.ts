import { memoize } from '@x-cli/util'
import { type JsonType, resolve, type Schema, type Schemas } from './schema.js'

/** A schema that a value must fit, or with `isBinding` false, one of those that it may fit. */
type Part = [schema: Schema, isBinding: boolean]

const ANNOTATIONS = new Set(['title', 'description', 'default', 'examples', 'deprecated', 'readOnly', 'writeOnly'])

export const isAnnotation = (keyword: string): boolean => ANNOTATIONS.has(keyword)

/** What a value of a schema may look like, seen through references, `allOf` and the branches of unions. */
export class Shape {
  /** Empty where the schema does not say. */
  readonly types: ReadonlySet<JsonType>
  readonly items: Schema | undefined
  /** The schema of a map's values. */
  readonly additional: Schema | undefined
  readonly #parts: Part[]
  // Most readers ask only for the types, and a record may have hundreds of fields.
  #properties: ReadonlyMap<string, Schema> | undefined
  #required: ReadonlySet<string> | undefined

  constructor(parts: Part[]) {
    const types = new Set<JsonType>()
    for (const [schema] of parts) {
      for (const type of ownTypes(schema)) types.add(type)
      this.items ??= schema.items
      if (typeof schema.additionalProperties === 'object') this.additional ??= schema.additionalProperties
    }
    this.types = types
    this.#parts = parts
  }

  /** The fields of all parts and branches. */
  get properties(): ReadonlyMap<string, Schema> {
    this.#properties ??= joinProperties(this.#parts)
    return this.#properties
  }

  /** The fields that the schema or its `allOf` parts demand. */
  get required(): ReadonlySet<string> {
    this.#required ??= new Set(this.#parts.flatMap(([{ required }, isBinding]) => (isBinding && required) || []))
    return this.#required
  }
}

const shapesIn = memoize((schemas: Schemas) => memoize((schema: Schema) => new Shape(listParts(schema, schemas))))

/** A reference with only annotations beside it shares its target's shape. */
export function shapeOf(schema: Schema, schemas: Schemas): Shape {
  const { $ref } = schema
  const isReference = $ref !== undefined && Object.keys(schema).every((key) => key === '$ref' || isAnnotation(key))
  return shapesIn(schemas)(resolve(isReference ? { $ref } : schema, schemas))
}

/** The schema of the field at these keys. It allows anything where the field is not described. */
export const schemaAt = (root: Schema | null | undefined, keys: readonly string[], schemas: Schemas): Schema =>
  keys.reduce((outer: Schema, key) => shapeOf(outer, schemas).properties.get(key) ?? {}, root ?? {})

function listParts(root: Schema, schemas: Schemas): Part[] {
  const parts: Part[] = []
  const followed = new Set<string>()
  // A stack, and not recursion: the compiler asks before it has refused a chain that is thousands long.
  const waiting: Part[] = [[root, true]]
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [part, isBinding] = next
    if (part.$ref !== undefined) {
      if (followed.has(part.$ref)) continue
      followed.add(part.$ref)
    }
    const schema = resolve(part, schemas)
    parts.push([schema, isBinding])
    for (const inner of [...(schema.oneOf ?? []), ...(schema.anyOf ?? [])].reverse()) waiting.push([inner, false])
    for (const inner of schema.allOf?.toReversed() ?? []) waiting.push([inner, isBinding])
  }
  return parts
}

function joinProperties(parts: Part[]): Map<string, Schema> {
  const properties = new Map<string, Schema>()
  const joined = new Set<Schema>()
  /** Side by side and not nested, since thousands of branches may have one field. */
  const join = (known: Schema, field: Schema, keyword: 'allOf' | 'anyOf'): Schema => {
    const list = joined.has(known) && known[keyword] ? known : { [keyword]: [known] }
    joined.add(list)
    list[keyword]?.push(field)
    return list
  }
  for (const [schema, isBinding] of parts) {
    for (const name of Object.keys(schema.properties ?? {})) {
      const field = schema.properties?.[name] as Schema
      const known = properties.get(name)
      if (!known) properties.set(name, field)
      else if (known !== field) properties.set(name, join(known, field, isBinding ? 'allOf' : 'anyOf'))
    }
  }
  return properties
}

/** The types that a schema states, or that its own keywords imply. */
export function ownTypes(schema: Schema): JsonType[] {
  if (schema.type) return typeof schema.type === 'string' ? [schema.type] : schema.type
  if (schema.properties || schema.additionalProperties) return ['object']
  if (schema.items || schema.prefixItems) return ['array']
  return [...new Set(('const' in schema ? [schema.const] : (schema.enum ?? [])).map(jsonTypeOf))]
}

export function jsonTypeOf(value: unknown): JsonType {
  if (value === null) return 'null'
  if (Array.isArray(value)) return 'array'
  if (value instanceof Number) return 'number'
  if (typeof value === 'bigint' || Number.isInteger(value)) return 'integer'
  return typeof value as JsonType
}

/** Whether a field is `readOnly` or `writeOnly`, also where that is said behind a reference or in an `allOf`. */
export function isMarked(field: Schema, mark: 'readOnly' | 'writeOnly', schemas: Schemas): boolean {
  const schema = resolve(field, schemas)
  return schema[mark] ?? schema.allOf?.some((part) => resolve(part, schemas)[mark]) ?? false
}

export const isFile = (schema: Schema): boolean => schema.format === 'binary'

/** Whether an integer of this schema may lie beyond 2^53. */
export const isLongInteger = ({ format = '', maximum = Infinity }: Schema): boolean =>
  /^u?int64$/.test(format) && maximum > Number.MAX_SAFE_INTEGER

/** Whether a schema is a file, or has one among its parts or branches. */
export function takesFile(schema: Schema, schemas: Schemas): boolean {
  const { anyOf = [], oneOf = [], allOf = [] } = resolve(schema, schemas)
  return [schema, ...anyOf, ...oneOf, ...allOf].some((choice) => isFile(resolve(choice, schemas)))
}

/** Every value that a schema allows, where it lists them: itself, in a part, or in each of its branches. */
export function listEnumValues(given: Schema, schemas: Schemas, outer: Schema[] = []): unknown[] | undefined {
  if (outer.includes(given)) return undefined
  const schema = resolve(given, schemas)
  const own = schema.enum ?? ('const' in schema ? [schema.const] : schema.type === 'null' ? [null] : undefined)
  if (own) return own
  const listIn = (inner: Schema): unknown[] | undefined => listEnumValues(inner, schemas, [...outer, given])
  const branches = (schema.oneOf ?? schema.anyOf ?? []).map(listIn)
  return branches.length > 0 && branches.every(Boolean) ? branches.flat() : schema.allOf?.map(listIn).find(Boolean)
}
