// JSON Schema allows a field that it does not list, and most backends ignore one. A misplaced filter then widens a delete.

import { isForbidden, isMarked, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { cached, own } from '@x-cli/util'
import { type Checker, listUnions } from './checker.js'
import { type Fault, MAX_FAULTS } from './fault.js'
import { matchesPattern } from './scalars.js'
import { isFields, isFileValue, listKeys } from './values.js'

/** JSON-LD's `@context` and OData's `owner@odata.bind` annotate a record, and schemas do not list them. */
const ANNOTATION = /^@\w|@odata\./

/** The schemas that describe a value. Each is true where it surely applies, and false where it is one of several. */
type Applied = Map<Schema, boolean>

/**
 * The fields of a body that its schema lacks or marks `readOnly`. A PUT sends back what was read, so it has `echoes`:
 * the schemas of those replies, whose fields it may hold too.
 */
export function findUnknownFields(checker: Checker, root: Schema, body: unknown, echoes?: Schema[]): Fault[] {
  const { schemas } = checker
  const faults: Fault[] = []

  function visit(schema: Schema | undefined, value: unknown, path: string[], read: Schema[]): void {
    if (!schema || faults.length >= MAX_FAULTS) return
    if (Array.isArray(value)) {
      const { applied } = describeValue(checker, schema, value)
      const readItems = read.flatMap((one) => shapeOf(one, schemas).items ?? [])
      for (const [index, item] of value.entries()) {
        const inner = joinInner(applied, (part) => part.prefixItems?.[index] ?? part.items)
        visit(inner, item, [...path, String(index)], readItems)
      }
    }
    if (!isFields(value) || isFileValue(value)) return
    const { applied, isClosed } = describeValue(checker, schema, value)
    const parts = [...applied.keys()]
    const keys = listKeys(value)
    // Spring and Rails refer to another record as `{id}`, under the schema in which that id is `readOnly`.
    const isReference = path.length > 0 && /^_?id$/i.test(keys.join())
    for (const field of keys) {
      if (faults.length >= MAX_FAULTS) return
      const declared = joinInner(applied, (part) => own(part.properties, field))
      const readFields = read.flatMap((one) => {
        const { properties, additional } = shapeOf(one, schemas)
        return properties.get(field) ?? additional ?? []
      })
      if (!declared && isClosed) {
        if (readFields.length > 0 || ANNOTATION.test(field) || parts.some((part) => demands(part, field))) continue
        const properties = Object.fromEntries(parts.flatMap((part) => Object.entries(part.properties ?? {})))
        const isOfOtherBranch = shapeOf(schema, schemas).properties.has(field)
        faults.push({ path, rule: isOfOtherBranch ? 'otherBranch' : 'unknown', schema: { properties }, value, field })
      } else if (declared && !echoes && !isReference && isReadOnly(declared, schemas)) {
        faults.push({ path, rule: 'readOnly', schema, value, field })
      } else {
        const inner = declared ?? joinInner(applied, (part) => findMapValues(checker, part, field))
        visit(inner, value[field], [...path, field], readFields)
      }
    }
  }

  visit(root, body, [], echoes ?? [])
  return faults
}

/** `isClosed`: the schema lists the value's fields, and is neither a map nor a union with a free-form branch. */
function describeValue(checker: Checker, root: Schema, value: unknown): { applied: Applied; isClosed: boolean } {
  const listFitting = cached((schema: Schema): Schema[][] =>
    listUnions(schema).map((branches) => checker.listFitting(schema, branches, value)),
  )
  const applied: Applied = new Map([[root, true]])
  for (const [schema, isSure] of applied) {
    const add = (parts: (Schema | undefined)[], areSure: boolean): void => {
      for (const part of parts) if (part && !applied.get(part)) applied.set(part, isSure && areSure)
    }
    add(checker.listParts(schema), true)
    for (const branches of listFitting(schema)) add(branches, branches.length === 1)
    add([schema.if, schema.then, schema.else, ...Object.values(schema.dependentSchemas ?? {})], false)
  }
  const listsFields: (schema: Schema) => boolean = cached(
    (schema: Schema) =>
      Object.keys(schema.properties ?? {}).length > 0 ||
      checker.listParts(schema).some((part) => listsFields(part)) ||
      listFitting(schema).some((branches) => branches.every((branch) => listsFields(branch))),
  )
  return { applied, isClosed: listsFields(root) && ![...applied.keys()].some(isMap) }
}

const isMap = ({ additionalProperties, patternProperties, propertyNames, unevaluatedProperties }: Schema): boolean =>
  Boolean(additionalProperties || patternProperties || propertyNames) ||
  (unevaluatedProperties !== undefined && !isForbidden(unevaluatedProperties))

const demands = ({ required = [], dependentRequired = {} }: Schema, field: string): boolean =>
  [required, ...Object.entries(dependentRequired).flat()].flat().includes(field)

function findMapValues(checker: Checker, map: Schema, key: string): Schema | undefined {
  const matched = Object.entries(map.patternProperties ?? {}).find(([pattern]) => matchesPattern(pattern, key, checker))
  return matched?.[1] ?? (map.additionalProperties === true ? {} : map.additionalProperties || undefined)
}

/** One schema for a field or an item, from what each applied schema says of it. */
function joinInner(applied: Applied, findInner: (part: Schema) => Schema | undefined): Schema | undefined {
  const [allOf, anyOf]: [Schema[], Schema[]] = [[], []]
  for (const [part, isSure] of applied) {
    const inner = findInner(part)
    if (inner) (isSure ? allOf : anyOf).push(inner)
  }
  if (allOf.length + anyOf.length < 2) return allOf[0] ?? anyOf[0]
  return { allOf, anyOf }
}

/** Azure marks a discriminator `readOnly`, though a request needs it to choose among the heirs that give it a value. */
function isReadOnly(field: Schema, schemas: Schemas): boolean {
  const { allOf = [], anyOf = [] } = field
  const marks = (one: Schema): boolean => isMarked(one, 'readOnly', schemas)
  if (field.readOnly !== undefined || allOf.length + anyOf.length === 0) return marks(field)
  if ([...allOf, ...anyOf].some((one) => !marks(one) && (one.enum ?? one.const) !== undefined)) return false
  return allOf.some(marks) || (allOf.length === 0 && anyOf.every(marks))
}
