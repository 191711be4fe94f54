// Makes values that meet a schema, for a page's example call and the mock's replies. They are the same on every run.

import { isRecord, memoize, own, setOwn } from '@x-cli/util'
import type RandExp from 'randexp'
import { BODY_ARG } from '../reserved.js'
import type { JsonType, Schema, Schemas } from '../schema.js'
import { isForbidden } from '../schema.js'
import { isMarked, jsonTypeOf, ownTypes, shapeOf } from '../shape.js'
import { flatten } from '../tool-schema/merge.js'
import { isFileArgument, requestView } from '../tool-schema/request-view.js'
import { generateStrings } from './pattern.js'
import { isRecursive, isSmall, LIMITS, listRefs, type Place } from './place.js'
import { proposeNumbers, proposeTexts } from './scalars.js'

const MAX_DEPTH = 30
/** A union is a level too, and the validator refuses a value that is half as deep. */
const MAX_GIVEN_DEPTH = 200
const FILE = { $base64: 'aGk=', filename: 'hi.txt' }
/** A made-up record is in its ordinary state. */
const USUALLY_FALSE = /deleted|disabled|archived|locked|error|fail|truncated|incomplete/i

export type Fits = (schema: Schema, value: unknown) => boolean

export interface SamplerOptions {
  /** A request has only what is required, to be short. A reply has its optional fields too. */
  purpose: 'request' | 'reply'
  fits: Fits
  /** The caller brings the library, so that it loads only where values are made. */
  RandExp: typeof RandExp
  /** Other forms of a given scalar, to try where it does not fit. */
  convert?(scalar: unknown): unknown[]
}

export class Sampler {
  readonly schemas: Schemas
  readonly fits: Fits
  readonly #options: SamplerOptions
  readonly #isRequest: boolean
  readonly #view = memoize((schema: Schema) => (this.#isRequest ? requestView : flatten)(schema, this.schemas))
  readonly #unmatched = new WeakSet<Schema>()

  constructor(schemas: Schemas, options: SamplerOptions) {
    this.schemas = schemas
    this.fits = options.fits
    this.#options = options
    this.#isRequest = options.purpose === 'request'
  }

  sample(schema: Schema, variant = 0, name = ''): unknown {
    return this.conform(schema, undefined, name, variant)
  }

  /** The value without what the schema does not declare, with what it demands, and with what breaks it made anew. */
  conform(schema: Schema, value: unknown, name = '', variant = 0): unknown {
    const limits = LIMITS[this.#options.purpose]
    return this.#make(schema, value, { name, variant, depth: 0, within: [], spent: { values: 0 }, limits })
  }

  #make(declared: Schema, value: unknown, outer: Place): unknown {
    if (outer.depth > (value === undefined ? MAX_DEPTH : MAX_GIVEN_DEPTH)) return null
    if ((value === undefined || this.#isRequest) && ++outer.spent.values > outer.limits.maxValues) return null
    const schema = this.#view(declared)
    if (this.#isRequest && isFileArgument(schema)) return FILE
    const place = { ...outer, depth: outer.depth + 1, within: [...outer.within, ...listRefs(declared)] }
    const scalars = value === undefined || isContainer(value) ? [] : [value, ...(this.#options.convert?.(value) ?? [])]
    const usesExamples = place.variant === 0 && !place.mustDiffer && (this.#isRequest || value === undefined)
    const examples = usesExamples ? [...(schema.examples ?? []), schema.default ?? undefined] : []
    const listed = 'const' in schema ? [schema.const] : rotate(schema.enum ?? [], place.variant)
    // A document's example of a request may be long, so it only lends values to the fields that are shown.
    const whole = [...scalars, ...examples].filter((each) => !this.#isRequest || typeof each !== 'object')
    const known = [...whole, ...listed].find((each) => each !== undefined && this.fits(declared, each))
    if (known !== undefined) return known
    const given = this.#isRequest ? [value, ...examples].find(isContainer) : value
    if (schema.oneOf?.length || schema.anyOf?.length) return this.#makeUnion(declared, given, place)
    if (schema.if) return this.#makeConditional(declared, given, place)
    const small = isSmall(outer, declared)
    const type = this.#chooseType(schema, given, place, small)
    if (type === 'object') return this.#makeObject(schema, given, place, small)
    return type === 'array' ? this.#makeArray(schema, given, place, small) : this.#makeScalar(schema, type, place)
  }

  #chooseType(schema: Schema, given: unknown, { name }: Place, small: boolean): JsonType {
    const types = ownTypes(schema)
    if (given !== undefined && (types.length === 0 || types.includes(jsonTypeOf(given)))) return jsonTypeOf(given)
    if (types.length > 0) return types.find((type) => (type === 'null') === (small && types.includes('null'))) ?? 'null'
    if (this.#isRequest) return schema.required || name === BODY_ARG ? 'object' : 'string'
    return (schema.pattern ?? schema.format ?? schema.minLength) === undefined ? 'object' : 'string'
  }

  /** The first of the alternatives whose value meets the whole. */
  #makeFirstFitting(whole: Schema, alternatives: Schema[][], given: unknown, place: Place): unknown {
    let first: unknown
    for (const allOf of alternatives) {
      const value = this.#make({ allOf }, given, place)
      if (place.spent.values > place.limits.maxValues) return first ?? value
      if (this.fits(whole, value)) return value
      first ??= value
      if (given !== undefined) continue
      // Where branches overlap, a value with fewer fields, or with a fraction, may tell them apart.
      const other = typeof value === 'number' ? value + 0.5 : this.#make({ allOf }, {}, place)
      if (this.fits(whole, other)) return other
    }
    return first ?? null
  }

  #makeUnion(declared: Schema, given: unknown, place: Place): unknown {
    const { oneOf, anyOf, examples: _, ...common } = this.#view(declared)
    const rest = oneOf?.length && anyOf ? { ...common, anyOf } : common
    const branches = (oneOf?.length ? oneOf : anyOf) ?? []
    const ranked = branches.map((branch) => ({ branch, rank: this.#rank(branch, given, place) }))
    ranked.sort((one, other) => other.rank - one.rank)
    // What a caller stored is not traded for another kind of record.
    const tried = given === undefined ? ranked : ranked.filter(({ rank }) => rank === ranked[0]?.rank)
    const alternatives = tried.map(({ branch }) => [branch, rest])
    return this.#makeFirstFitting(declared, alternatives, given, place)
  }

  /** The best branch is the one most like the given value, or else one that shows something and ends the nesting. */
  #rank(branch: Schema, given: unknown, place: Place): number {
    const { types, properties, required } = shapeOf(branch, this.schemas)
    if (given === undefined) {
      if (isRecursive(place, branch)) return -Number.MAX_SAFE_INTEGER
      return isSmall(place, branch) ? -required.size : types.size === 1 && types.has('null') ? -1 : 0
    }
    const fields = Object.entries(isRecord(given) ? given : {})
    const met = fields.filter(
      ([key, field]) => field !== undefined && this.fits(properties.get(key) ?? { not: {} }, field),
    )
    return met.length + (types.has(jsonTypeOf(given)) ? 1 : 0) + (this.fits(branch, given) ? fields.length + 1 : 0)
  }

  #makeConditional(declared: Schema, given: unknown, place: Place): unknown {
    const { if: condition = {}, then = {}, else: otherwise = {}, allOf: _, ...rest } = this.#view(declared)
    const met = [rest, condition, then]
    const alternatives = this.#isRequest ? [met] : [[rest], [rest, then], [rest, otherwise], met]
    return this.#makeFirstFitting(declared, alternatives, given, place)
  }

  #makeObject(schema: Schema, given: unknown, place: Place, small: boolean): Record<string, unknown> {
    const { properties = {}, required = [], minProperties = 0, maxProperties = Infinity } = schema
    const known = isRecord(given) ? given : expandReference(given, properties)
    const optional = this.#chooseOptional(schema, given === undefined && !small ? undefined : known, place)
    const names = new Set([...required, ...optional.slice(0, Math.max(maxProperties - required.length, 0))])
    for (const key of Object.keys(properties)) if (names.size < minProperties) names.add(key)
    const keys = { type: 'string' as const, pattern: Object.keys(schema.patternProperties ?? {})[0] }
    for (let count = 0; names.size < minProperties && count < place.limits.fullValues; count++)
      names.add(String(this.sample({ ...keys, ...schema.propertyNames }, count, 'key')))
    for (const key of names) for (const dependent of own(schema.dependentRequired, key) ?? []) names.add(dependent)
    const value: Record<string, unknown> = {}
    for (const name of new Set([...Object.keys(properties).filter((key) => names.has(key)), ...names])) {
      const field = this.#findField(schema, name) ?? {}
      if (this.#isRequest || !isMarked(field, 'writeOnly', this.schemas))
        setOwn(value, name, this.#make(field, own(known, name), { ...place, name }))
    }
    return value
  }

  /** A reply keeps the `known` fields, or has all. A request's body shows one field if it requires none. */
  #chooseOptional(schema: Schema, known: Record<string, unknown> | undefined, place: Place): string[] {
    const { properties = {}, required = [] } = schema
    if (this.#isRequest) {
      const keys = place.name === BODY_ARG && required.length === 0 ? Object.keys({ ...known, ...properties }) : []
      return keys.filter((key) => own(properties, key) && !own(properties, key)?.deprecated).slice(0, 1)
    }
    return Object.keys(known ?? properties).filter((key) => {
      const [field, value] = [this.#findField(schema, key), own(known, key)]
      if (!field || isForbidden(field)) return false
      return known ? value !== undefined && (value !== null || this.fits(field, null)) : !isSmall(place, field)
    })
  }

  /** Undefined for a field that a client of this schema does not expect. */
  #findField(schema: Schema, key: string): Schema | undefined {
    const { properties, patternProperties = {}, additionalProperties: others } = schema
    const [, byPattern] = Object.entries(patternProperties).find(([pattern]) => this.fits({ pattern }, key)) ?? []
    const isOpen = others ?? Object.keys(properties ?? {}).length === 0
    return own(properties, key) ?? byPattern ?? (typeof others === 'object' ? others : isOpen ? {} : undefined)
  }

  #makeArray(schema: Schema, given: unknown, place: Place, small: boolean): unknown[] {
    const { items = {}, prefixItems = [], contains, minItems = 0, maxItems = Infinity, uniqueItems } = schema
    const known = Array.isArray(given) ? given : undefined
    const kept = this.#isRequest ? undefined : known
    const isEmpty = small || (this.#isRequest ? isRecursive : isSmall)(place, items)
    const usual = Math.max(isEmpty ? 0 : 1, prefixItems.length, contains ? 1 : 0)
    const length = Math.min(Math.max(kept?.length ?? usual, Math.min(minItems, place.limits.fullValues)), maxItems)
    const mustDiffer = place.mustDiffer || (uniqueItems && !kept && length > 1)
    return Array.from({ length }, (_, at) => {
      const item = prefixItems[at] ?? (contains && !kept && at === 0 ? { allOf: [contains, items] } : items)
      const variant = place.variant + (uniqueItems || kept ? at : 0)
      return this.#make(item, mustDiffer ? undefined : known?.[at], { ...place, variant, mustDiffer })
    })
  }

  #makeScalar(schema: Schema, type: JsonType, { name, variant }: Place): unknown {
    if (type === 'null') return null
    // A flag in an example call is off, since it may be `force`.
    if (type === 'boolean') return this.#isRequest ? variant % 2 === 1 : !USUALLY_FALSE.test(name)
    const proposed: unknown[] =
      type === 'string' ? proposeTexts(schema, name, variant, this.#isRequest) : proposeNumbers(schema, variant)
    const find = (rules: Schema): unknown => proposed.find((value) => this.fits(rules, value))
    // Where a format contradicts a length, the length is what every validator checks.
    return find(schema) ?? this.#matchPattern(schema, variant) ?? find({ ...schema, format: undefined }) ?? proposed[0]
  }

  #matchPattern(schema: Schema, variant: number): string | undefined {
    if (this.#unmatched.has(schema)) return undefined
    for (const { pattern } of [schema, ...(schema.allOf ?? [])]) {
      if (pattern === undefined) continue
      try {
        for (const text of generateStrings(this.#options.RandExp, pattern, schema.minLength ?? 0, variant))
          if (text && this.fits(schema, text)) return text
      } catch {
        // The pattern has syntax that RandExp lacks, or asks for too long a string.
      }
    }
    this.#unmatched.add(schema)
    return undefined
  }
}

const isContainer = (value: unknown): boolean => isRecord(value) || Array.isArray(value)

/** A request often names a record that the reply shows whole. */
const expandReference = (given: unknown, properties: Schemas): Record<string, unknown> =>
  given === undefined || given === null
    ? {}
    : { [typeof given === 'string' && own(properties, 'name') ? 'name' : 'id']: given }

function rotate(values: unknown[], by: number): unknown[] {
  const solid = values.filter((value) => value !== null && value !== '')
  return [...solid.slice(by % (solid.length || 1)), ...solid, ...values]
}
