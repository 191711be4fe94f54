// A condition with a typo is never true, or always, and nothing would say so.

import {
  type Condition,
  conditionReferences,
  EVERY_ITEM,
  evaluateCondition,
  listEnumValues,
  type Reference,
  type Schema,
  type Schemas,
} from '@x-cli/ir'
import { adviceOn, findField } from './fields-in-schema.js'

/** The first field that the schemas lack, or value that they rule out. `roots` holds what each reference begins with. */
export function findConditionFault(
  condition: Condition,
  roots: Record<string, Schema>,
  schemas: Schemas,
): string | undefined {
  const follow = (reference: Reference): Schema | string => followReference(reference, roots, schemas)
  for (const reference of conditionReferences(condition)) {
    const fault = follow(reference)
    if (typeof fault === 'string' && !reference.optional)
      return `In ${reference.text}: ${fault} If the document leaves the field out, end the reference with "?".`
  }
  return findValueFault(condition, follow, schemas)
}

/** The schema of what a reference names, or why there is none. */
export const followReference = (
  { path }: Reference,
  roots: Record<string, Schema>,
  schemas: Schemas,
): Schema | string =>
  path.reduce<Schema | string>(
    (outer, key) => (typeof outer === 'string' ? outer : key === EVERY_ITEM ? {} : findField(outer, key, schemas)),
    { properties: roots },
  )

/** A comparison with a value that the field's enum lacks. */
export function findValueFault(
  condition: Condition,
  follow: (reference: Reference) => Schema | string,
  schemas: Schemas,
): string | undefined {
  if ('literal' in condition || 'ref' in condition) return undefined
  if (!('compare' in condition)) {
    const parts = 'not' in condition ? [condition.not] : 'all' in condition ? condition.all : condition.any
    return parts.map((part) => findValueFault(part, follow, schemas)).find(Boolean)
  }
  const { compare, left, right } = condition
  const [field, value] = 'ref' in left ? [left, right] : [right, left]
  if (!('ref' in field && 'literal' in value) || value.literal === null || field.ref.optional) return undefined
  const schema = follow(field.ref)
  const known = typeof schema === 'string' || !/[=!]=/.test(compare) ? undefined : listEnumValues(schema, schemas)
  const isEqual = (item: unknown): boolean =>
    evaluateCondition({ compare: '==', left: { ref: { text: '', path: ['item'] } }, right: value }, { item })
  if (!known || known.some(isEqual)) return undefined
  const advice = adviceOn(String(value.literal), known.map(String))
  return `${field.ref.text} is never ${JSON.stringify(value.literal)}.${advice} If the document is wrong, end the reference with "?".`
}
