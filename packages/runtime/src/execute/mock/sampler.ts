// Makes values that meet a schema: from nothing, or from a value that may nearly meet it.
import { flatten, isMarked, type JsonType, jsonTypeOf, ownTypes, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { isRecord, memoize, own, setOwn } from '@x-cli/util'
import { parseJson } from '@x-cli/wire'
import type { Fits } from './fit.js'
import { scalarOf } from './scalars.js'

/** Below this depth, past this many values, and inside itself, a made-up value is as small as its schema allows. */
const FULL_DEPTH = 5
const FULL_VALUES = 2000
/** Required fields can nest without end, or multiply at each level. */
const MAX_DEPTH = 30
/** A union is a level too, and the validator refuses a value that is half as deep. */
const MAX_GIVEN_DEPTH = 200
const MAX_VALUES = 10_000

interface Place {
  /** The field's name, which stands in for any text. */
  name: string
  /** Makes the items of a list differ. */
  variant: number
  depth: number
  /** The references that led here. */
  within: string[]
  spent: { values: number }
}

export class Sampler {
  readonly schemas: Schemas
  readonly fits: Fits
  readonly #flat = memoize((schema: Schema) => flatten(schema, this.schemas))

  constructor(schemas: Schemas, fits: Fits) {
    this.schemas = schemas
    this.fits = fits
  }

  /** A value with its optional fields too, the same each time. */
  sample(schema: Schema, variant = 0, name = ''): unknown {
    return this.#make(schema, undefined, { name, variant, depth: 0, within: [], spent: { values: 0 } })
  }

  /** The value without what the schema does not declare, with what it demands, and with what breaks it made anew. */
  conform(schema: Schema, value: unknown): unknown {
    return this.#make(schema, value, { name: '', variant: 0, depth: 0, within: [], spent: { values: 0 } })
  }

  #make(declared: Schema, given: unknown, outer: Place): unknown {
    if (
      given === undefined ? outer.depth > MAX_DEPTH || ++outer.spent.values > MAX_VALUES : outer.depth > MAX_GIVEN_DEPTH
    )
      return null
    const schema = this.#flat(declared)
    const place = { ...outer, depth: outer.depth + 1, within: [...outer.within, ...refsOf(declared)] }
    const scalars = given === undefined || isRecord(given) || Array.isArray(given) ? [] : [given, ...standInsFor(given)]
    const written =
      given !== undefined || place.variant > 0 ? [] : [...(schema.examples ?? []), schema.default ?? undefined]
    const listed = 'const' in schema ? [schema.const] : rotated(schema.enum ?? [], place.variant)
    const known = [...scalars, ...written, ...listed].find((value) => value !== undefined && this.fits(declared, value))
    if (known !== undefined) return known
    if (schema.oneOf?.length || schema.anyOf?.length) return this.#branch(declared, given, place)
    if (schema.if) return this.#conditional(declared, given, place)
    const type = typeOf(schema, given, isSmall(outer, declared))
    if (type === 'object') return this.#object(schema, given, place, isSmall(outer, declared))
    if (type === 'array') return this.#array(schema, given, place, isSmall(outer, declared))
    return scalarOf(schema, type, place.name, place.variant, this.fits)
  }

  /** The first of the alternatives whose value meets the whole. */
  #firstThatFits(whole: Schema, alternatives: Schema[], given: unknown, place: Place): unknown {
    let first: unknown
    for (const alternative of alternatives) {
      const value = this.#make(alternative, given, place)
      if (place.spent.values > MAX_VALUES) return first ?? value
      // Where branches overlap, a value with fewer fields, or with a fraction, may tell them apart.
      const other = (): unknown => (typeof value === 'number' ? value + 0.5 : this.#make(alternative, {}, place))
      const found = this.fits(whole, value)
        ? value
        : (given === undefined ? [other()] : []).find((each) => this.fits(whole, each))
      if (found !== undefined) return found
      first ??= value
    }
    return first ?? null
  }

  #branch(declared: Schema, given: unknown, place: Place): unknown {
    const { oneOf, anyOf, examples: _, ...common } = this.#flat(declared)
    const rest = oneOf?.length && anyOf ? { ...common, anyOf } : common
    const likeness = (branch: Schema): number => {
      const { types, properties } = shapeOf(branch, this.schemas)
      if (given === undefined) return isSmall(place, branch) ? -2 : types.size === 1 && types.has('null') ? -1 : 0
      const fields = Object.entries(isRecord(given) ? given : {})
      const met = fields.filter(
        ([key, field]) => field !== undefined && this.fits(properties.get(key) ?? { not: {} }, field),
      )
      return met.length + (types.has(jsonTypeOf(given)) ? 1 : 0) + (this.fits(branch, given) ? fields.length + 1 : 0)
    }
    const ranked = ((oneOf?.length ? oneOf : anyOf) ?? []).map((branch) => ({ branch, rank: likeness(branch) }))
    ranked.sort((one, other) => other.rank - one.rank)
    // What a caller stored is not traded for another kind of thing.
    const tried = given === undefined ? ranked : ranked.filter(({ rank }) => rank === ranked[0]?.rank)
    return this.#firstThatFits(
      declared,
      tried.map(({ branch }) => ({ allOf: [branch, rest] })),
      given,
      place,
    )
  }

  #conditional(declared: Schema, given: unknown, place: Place): unknown {
    const { if: condition = {}, then = {}, else: otherwise = {}, allOf: _, ...rest } = this.#flat(declared)
    const ways = [[rest], [rest, then], [rest, otherwise], [rest, condition, then]]
    return this.#firstThatFits(
      declared,
      ways.map((allOf) => ({ allOf })),
      given,
      place,
    )
  }

  #object(schema: Schema, given: unknown, place: Place, small: boolean): Record<string, unknown> {
    const { properties = {}, required = [], minProperties = 0, maxProperties = Infinity } = schema
    const known = isRecord(given) ? given : referenceTo(given, properties)
    const isFull = given === undefined && !small
    const optional = Object.keys(isFull ? properties : known).filter((key) => {
      const [field, value] = [this.#fieldOf(schema, key), own(known, key)]
      if (!field || (field.not && Object.keys(field.not).length === 0)) return false
      return isFull ? !isSmall(place, field) : value !== undefined && (value !== null || this.fits(field, null))
    })
    const names = new Set([...optional.slice(0, Math.max(maxProperties - required.length, 0)), ...required])
    for (const key of Object.keys(properties)) if (names.size < minProperties) names.add(key)
    for (let count = 0; names.size < minProperties && count < FULL_VALUES; count++)
      names.add(this.#keyOf(schema, count))
    for (const key of names) for (const dependent of own(schema.dependentRequired, key) ?? []) names.add(dependent)
    const value: Record<string, unknown> = {}
    for (const name of new Set([...Object.keys(properties).filter((key) => names.has(key)), ...names])) {
      const field = this.#fieldOf(schema, name) ?? {}
      if (!isMarked(field, 'writeOnly', this.schemas))
        setOwn(value, name, this.#make(field, own(known, name), { ...place, name }))
    }
    return value
  }

  /** Undefined for a field that a client of this schema does not expect. */
  #fieldOf(
    { properties, patternProperties = {}, additionalProperties: others }: Schema,
    key: string,
  ): Schema | undefined {
    const [, byPattern] = Object.entries(patternProperties).find(([pattern]) => this.fits({ pattern }, key)) ?? []
    const isOpen = others ?? Object.keys(properties ?? {}).length === 0
    return own(properties, key) ?? byPattern ?? (typeof others === 'object' ? others : isOpen ? {} : undefined)
  }

  #keyOf({ propertyNames, patternProperties = {} }: Schema, variant: number): string {
    return String(
      this.sample({ type: 'string', pattern: Object.keys(patternProperties)[0], ...propertyNames }, variant, 'key'),
    )
  }

  #array(schema: Schema, given: unknown, place: Place, small: boolean): unknown[] {
    const { items = {}, prefixItems = [], contains, minItems = 0, maxItems = Infinity, uniqueItems } = schema
    const known = Array.isArray(given) ? given : undefined
    const usual = Math.max(small || isSmall(place, items) ? 0 : 1, prefixItems.length, contains ? 1 : 0)
    const length = Math.min(Math.max(known?.length ?? usual, Math.min(minItems, FULL_VALUES)), maxItems)
    return Array.from({ length }, (_, at) => {
      const item = prefixItems[at] ?? (contains && !known && at === 0 ? { allOf: [contains, items] } : items)
      return this.#make(item, known?.[at], { ...place, variant: place.variant + (uniqueItems || known ? at : 0) })
    })
  }
}

const refsOf = ({ $ref, allOf = [] }: Schema): string[] => [...($ref ? [$ref] : []), ...allOf.flatMap(refsOf)]

const isSmall = ({ depth, spent, within }: Place, schema: Schema): boolean =>
  depth > 2 * FULL_DEPTH ||
  within.length > FULL_DEPTH ||
  spent.values > FULL_VALUES ||
  refsOf(schema).some((ref) => within.includes(ref))

/** An id is text in a path, and may be a number in a reply. Where null is not allowed, the empty value says the same. */
function standInsFor(value: unknown): unknown[] {
  if (value === null) return ['', 0, false, []]
  if (typeof value !== 'string') return [`${value}`]
  return /^-?(0|[1-9]\d{0,30})(\.\d+)?$/.test(value)
    ? [parseJson(value)]
    : /^\d{1,15}$/.test(value)
      ? [Number(value)]
      : []
}

/** A request often names a thing that the reply shows whole. */
const referenceTo = (given: unknown, properties: Schemas): Record<string, unknown> =>
  given === undefined || given === null
    ? {}
    : { [typeof given === 'string' && own(properties, 'name') ? 'name' : 'id']: given }

function rotated(values: unknown[], by: number): unknown[] {
  const solid = values.filter((value) => value !== null)
  return [...solid.slice(by % (solid.length || 1)), ...solid, ...values]
}

function typeOf(schema: Schema, given: unknown, small: boolean): JsonType {
  const types = ownTypes(schema)
  if (given !== undefined && (types.length === 0 || types.includes(jsonTypeOf(given)))) return jsonTypeOf(given)
  if (types.length === 0)
    return (schema.pattern ?? schema.format ?? schema.minLength) === undefined ? 'object' : 'string'
  return small && types.includes('null') ? 'null' : (types.find((type) => type !== 'null') ?? 'null')
}
