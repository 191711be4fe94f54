import { isMarked, type JsonType, type Schema, type Schemas } from '@x-cli/ir'
import { omit, own } from '@x-cli/util'
import { ANNOTATIONS, alternativesOf, MAX_ALTERNATIVES } from './alternatives.js'
import { admitsType, CONSTRAINTS, compareConstraints, type Finding, typesOf } from './constraints.js'
import { createValueComparison } from './values.js'

export interface Difference extends Finding {
  /** The fields that lead to the value; `[]` stands for an array's items and `*` for a map's values. */
  path: string[]
}

/** Shared schemas can repeat one change along millions of paths. */
const MAX_DIFFERENCES = 50

const WORDED = [...CONSTRAINTS, 'type', 'properties', 'required', 'items']

type CompareSchemas = (old: Schema, now: Schema) => Difference[]

/** Compares schemas of two IRs. Fields with the `ignored` mark do not occur in this direction. */
export function createComparison(
  oldSchemas: Schemas,
  newSchemas: Schemas,
  ignored: 'readOnly' | 'writeOnly',
): CompareSchemas {
  const compareValues = createValueComparison(oldSchemas, newSchemas)
  const known = new Map<string, Difference[]>()
  const comparing = new Set<string>()

  function compare(old: Schema, now: Schema): Difference[] {
    const key = JSON.stringify([old, now])
    if (comparing.has(key)) return []
    let differences = known.get(key)
    if (!differences) {
      comparing.add(key)
      const [before, after] = [alternativesOf(old, oldSchemas), alternativesOf(now, newSchemas)]
      const found = compareUnions(before, after)
      const isCut = Math.max(before.length, after.length) === MAX_ALTERNATIVES
      differences = mostTelling(isCut && found.length === 0 ? compareKeywords(old, now) : found)
      comparing.delete(key)
      known.set(key, differences)
    }
    return differences
  }

  /** Each old form, type by type, is held against the new form that suits it best. */
  function compareUnions(old: Schema[], now: Schema[]): Difference[] {
    const lost = unmatchedTypes(old, now)
    const gained = unmatchedTypes(now, old)
    const differences: Difference[] = []
    if (lost.length + gained.length > 0) {
      differences.push({
        path: [],
        narrows: lost.length > 0,
        text: `changed from ${typeText(old)} to ${typeText(now)}`,
      })
    }
    const unpaired = new Set(now)
    for (const form of old) {
      for (const type of typesOf(form)) {
        const outcomes = now
          .filter((other) => admitsType(other, type))
          .map((other) => ({ other, found: type === 'null' ? [] : compareForms(form, other) }))
          .sort((one, other) => byHarm(one.found, other.found))
        differences.push(...(outcomes[0]?.found ?? []))
        for (const { other, found } of outcomes) if (found === outcomes[0]?.found || !found[0]) unpaired.delete(other)
      }
    }
    if (lost.length + gained.length === 0 && unpaired.size > 0)
      differences.push({ path: [], narrows: false, text: 'has a new form' })
    return differences
  }

  /** Any keyword but an annotation may change what a call does, as a new `default` does. */
  function compareKeywords(old: Schema, now: Schema): Difference[] {
    return compareValues(old, now).map(({ path, text }) => {
      const isAnnotation = [path[0], path.at(-1)].some((key) => ANNOTATIONS.includes(key ?? ''))
      return { path: [], narrows: path[0] === 'default' || !isAnnotation, text: `(${path.join('.')}) ${text}` }
    })
  }

  function compareForms(old: Schema, now: Schema): Difference[] {
    const maps = [old.additionalProperties, now.additionalProperties].map((inner) =>
      typeof inner === 'object' ? inner : {},
    )
    return [
      ...compareConstraints(old, now).map((finding) => ({ ...finding, path: [] })),
      ...compareKeywords(omit(old, ...WORDED), omit(now, ...WORDED)),
      ...(ignored === 'readOnly' && isFreeForm(old) && listsFields(now) && now.additionalProperties === undefined
        ? [{ path: [], narrows: true, text: 'now takes only the fields that it lists' }]
        : []),
      ...compareFields(old, now),
      ...(old.items || now.items ? below('[]', compare(old.items ?? {}, now.items ?? {})) : []),
      ...(old.additionalProperties === false || now.additionalProperties === false
        ? []
        : below('*', compare(maps[0] ?? {}, maps[1] ?? {}))),
    ]
  }

  function compareFields(old: Schema, now: Schema): Difference[] {
    const names = new Set(
      [old, now].flatMap((form) => [...Object.keys(form.properties ?? {}), ...(form.required ?? [])]),
    )
    return [...names].flatMap((name) => {
      const [before, after] = [fieldOf(old, name, oldSchemas), fieldOf(now, name, newSchemas)]
      const says = (narrows: boolean, text: string): Difference[] => [{ path: [name], narrows, text }]
      // The runtime refuses a field that the schema does not list, unless it describes a map.
      if (!after) return before ? says(!now.additionalProperties, 'was removed') : []
      if (!before) return says(after.required, after.required ? 'is new and required' : 'is new')
      const demand =
        before.required === after.required
          ? []
          : says(after.required, after.required ? 'is now required' : 'is now optional')
      return [...demand, ...below(name, compare(before.schema, after.schema))]
    })
  }

  function fieldOf(form: Schema, name: string, schemas: Schemas): { schema: Schema; required: boolean } | undefined {
    const required = form.required?.includes(name) ?? false
    const schema = own(form.properties, name) ?? (required ? {} : undefined)
    return schema && !isMarked(schema, ignored, schemas) ? { schema, required } : undefined
  }

  return compare
}

const listsFields = ({ properties = {} }: Schema): boolean => Object.keys(properties).length > 0

const isFreeForm = (form: Schema): boolean => !listsFields(form) && form.additionalProperties === undefined

const below = (key: string, differences: Difference[]): Difference[] =>
  differences.map((difference) => ({ ...difference, path: [key, ...difference.path] }))

const unmatchedTypes = (forms: Schema[], others: Schema[]): (JsonType | undefined)[] =>
  forms.flatMap(typesOf).filter((type) => !others.some((other) => admitsType(other, type)))

const typeText = (forms: Schema[]): string =>
  [...new Set(forms.flatMap(typesOf))].map((type) => type ?? 'anything').join(' or ')

const harm = (differences: Difference[]): number => differences.filter(({ narrows }) => narrows).length
const byHarm = (one: Difference[], other: Difference[]): number => harm(one) - harm(other) || one.length - other.length

function mostTelling(differences: Difference[]): Difference[] {
  const distinct = new Map(
    differences.map((difference) => [JSON.stringify([difference.path, difference.text]), difference]),
  )
  return [...distinct.values()]
    .sort((one, other) => Number(other.narrows) - Number(one.narrows))
    .slice(0, MAX_DIFFERENCES)
}
