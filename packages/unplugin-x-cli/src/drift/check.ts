// Where a value differs from its schema. ajv judges, and the walk finds the field and the schema that is to blame.
import { isMarked, jsonTypeOf, mapSubschemas, refName, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { REDACTED } from '@x-cli/runtime'
import { ifPossible, isRecord, mapValues, memoize, own } from '@x-cli/util'
import Ajv2020 from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'

export interface Mismatch {
  /** Only the document's own names: `[]` is an item, and `*` any other key. */
  field: string[]
  keyword: string
  /** The schema with that keyword. */
  schema: Schema
  /** The outermost schema of this value, which may only refer to a shared one. */
  site: Schema
  value: unknown
  /** For `required` and `additionalProperties`: the key. The latter's is data. */
  key?: string
}

type Place = Pick<Mismatch, 'field' | 'site'>

const DEFINITIONS = 'urn:x-cli:schemas'

const compilePattern = (pattern: string): RegExp => ifPossible(() => new RegExp(pattern, 'u')) ?? new RegExp(pattern)

export function createChecker(schemas: Schemas): (schema: Schema, value: unknown) => Mismatch[] {
  const ajv = new Ajv2020({
    allErrors: true,
    verbose: true,
    strict: false,
    logger: false,
    meta: false,
    validateSchema: false,
    inlineRefs: false,
    ownProperties: true,
    multipleOfPrecision: 9,
    code: { regExp: Object.assign(compilePattern, { code: 'RegExp' }), optimize: false },
  })
  addFormats(ajv)
  // ajv's `url` refuses private hosts, which is where a staging server is.
  ajv.addFormat('url', addFormats.get('uri'))
  const prepare = memoize((schema: Schema): Schema => {
    const { $ref, required } = schema
    const { properties } = required ? shapeOf(schema, schemas) : {}
    const isInReplies = (name: string): boolean => !isMarked(properties?.get(name) ?? {}, 'writeOnly', schemas)
    return {
      ...mapSubschemas(schema, prepare),
      ...($ref && { $ref: DEFINITIONS + $ref }),
      ...(required && { required: required.filter(isInReplies) }),
    }
  })
  ajv.addSchema({ $id: DEFINITIONS, $defs: mapValues(schemas, prepare) })

  function walk(schema: Schema, value: unknown, place: Place): Mismatch[] {
    const prepared = prepare(schema)
    const validate = ajv.compile(prepared)
    if ((typeof value === 'string' && value.includes(REDACTED)) || (validate(value) as boolean)) return []
    const errors = (validate.errors ?? []).filter((error) => error.parentSchema === prepared && !error.instancePath)
    const blame = (keyword: string, key?: string): Mismatch => ({ ...place, keyword, schema, value, key })
    if (errors.some(({ keyword }) => keyword === 'type')) return [blame('type')]

    const parts = [...(schema.$ref ? [own(schemas, refName(schema.$ref)) ?? {}] : []), ...(schema.allOf ?? [])]
    const found = parts.flatMap((part) => walk(part, value, place))
    for (const { keyword, params } of errors) {
      const isUnion = keyword === 'anyOf' || (keyword === 'oneOf' && !params.passingSchemas)
      const branches = isUnion && schema[keyword as 'anyOf' | 'oneOf']
      if (branches) found.push(...(walkNearest(branches, value, place) ?? [blame('type')]))
      else if (keyword === 'if') found.push(blame(params.failingKeyword))
      else found.push(blame(keyword, params.missingProperty ?? params.additionalProperty))
    }
    for (const [name, inner, site] of listChildren(schema, value))
      found.push(...walk(site, inner, { field: [...place.field, name], site }))
    // A value of another type breaks the other keywords too.
    const ofType = found.find(
      (each) => each.site === place.site && each.value === value && (each.keyword === 'type' || value === null),
    )
    return ofType ? [{ ...ofType, keyword: 'type' }] : found
  }

  /** The faults in the branch that the value most likely stands for. Nothing where no branch has its type. */
  function walkNearest(branches: Schema[], value: unknown, place: Place): Mismatch[] | undefined {
    const depth = place.field.length
    // A wrong label tells the branches of a union apart better than any number of other faults.
    const weigh = (found: Mismatch[]): number =>
      found.length +
      1000 * found.filter((each) => /enum|const/.test(each.keyword) && each.field.length === depth + 1).length
    return branches
      .map((branch) => walk(branch, value, place))
      .filter((found) => !found.some(({ keyword, field }) => keyword === 'type' && field.length === depth))
      .sort((one, other) => weigh(one) - weigh(other))[0]
  }

  return (schema, value) => walk(schema, value, { field: [], site: schema })
}

function listChildren(schema: Schema, value: unknown): [name: string, value: unknown, site: Schema][] {
  const { properties, patternProperties = {}, additionalProperties, prefixItems, items } = schema
  const pair = (name: string, inner: unknown, site: Schema | boolean | undefined): [string, unknown, Schema][] =>
    typeof site === 'object' ? [[name, inner, site]] : []
  if (Array.isArray(value)) return value.flatMap((item, at) => pair('[]', item, prefixItems?.[at] ?? items))
  return Object.entries(isRecord(value) ? value : {}).flatMap(([key, inner]) => {
    const matching = Object.entries(patternProperties).filter(([pattern]) => compilePattern(pattern).test(key))
    const sites = [...pair(key, inner, own(properties, key)), ...matching.flatMap(([, site]) => pair('*', inner, site))]
    return sites.length > 0 ? sites : pair('*', inner, additionalProperties)
  })
}

/** What is wrong, in the document's words alone. */
export function describeMismatch({ keyword, schema, site, value }: Mismatch, schemas: Schemas): string {
  if (keyword === 'type') {
    const types = [...shapeOf(site, schemas).types].join(' or ')
    return `is ${jsonTypeOf(value)}, and the document ${types ? `says ${types}` : 'does not allow that'}`
  }
  const sentences: Record<string, string> = {
    required: 'is missing, and the document requires it',
    additionalProperties: 'is there, and the document allows no other field',
    enum: 'has a value that the document does not list',
    format: `does not have the format ${schema.format}`,
    oneOf: 'fits several schemas of a oneOf',
  }
  return sentences[keyword] ?? `breaks "${keyword}"`
}
