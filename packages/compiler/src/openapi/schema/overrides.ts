// Generators write a subclass as `allOf`. Where it gives an inherited field other values, no value could fit both.
import { refName, resolve, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { own } from '@x-cli/util'

/** Lets the child's word count where it contradicts its parent's. The schemas must have no endless loop. */
export function applyOverrides(composed: Iterable<Schema>, named: Schemas, inexact: Set<Schema>): void {
  const settled = new Set<Schema[]>()
  const settle = (schema: Schema): void => {
    const parts = schema.allOf
    if (!parts) return
    if (isMistypedAlias(schema, named)) {
      delete schema.type
      inexact.add(schema)
    }
    if (settled.has(parts)) return
    settled.add(parts)
    const written = [...parts]
    for (const part of parts) familyOf(part, named).forEach(settle)
    // What is written in place is the child's own, wherever it stands.
    const order = [...parts.keys()].sort((a, b) => Number(!parts[b]?.$ref) - Number(!parts[a]?.$ref) || b - a)
    const decided = new Map(Object.entries(schema.properties ?? {}))
    let values = schema
    for (const index of order) {
      const part = parts[index] as Schema
      const fields = familyOf(part, named).flatMap(({ properties = {} }) => Object.entries(properties))
      const lost = fields.filter(([name, field]) => contradicts(decided.get(name), field, named)).map(([name]) => name)
      if (lost.length > 0) parts[index] = edited(part, withoutFields(lost), named)
      else if (haveOtherValues(values, part, named)) parts[index] = {}
      for (const [name, field] of fields) if (!decided.has(name)) decided.set(name, field)
      if (!valuesOf(values, named)) values = part
    }
    const open = openTo(decided, named)
    for (const index of order) parts[index] = edited(parts[index] as Schema, open, named)
    const opened = open(schema)
    if (opened !== schema) inexact.add(Object.assign(schema, opened))
    const copies = parts.filter((part, index) => part !== written[index])
    for (const copy of copies) for (const member of familyOf(copy, named)) inexact.add(member)
  }
  for (const schema of composed) settle(schema)
}

/** `type: object` around a reference to a string or a list, as NestJS writes it. */
function isMistypedAlias({ type, properties, allOf }: Schema, named: Schemas): boolean {
  if (type !== 'object' || properties) return false
  const { types } = shapeOf({ allOf }, named)
  return types.size > 0 && !types.has('object')
}

/** A schema and all that it extends, the nearest first. */
export function familyOf(schema: Schema, named: Schemas): Schema[] {
  const family = new Set([schema])
  for (const { $ref, allOf = [] } of family) {
    if ($ref !== undefined) family.add(own(named, refName($ref)) ?? {})
    for (const part of allOf) family.add(part)
  }
  return [...family]
}

function valuesOf(schema: Schema, named: Schemas): unknown[] | undefined {
  const resolved = resolve(schema, named)
  const [first, second] = resolved.anyOf ?? []
  if (first && second?.type === 'null') return valuesOf(first, named)
  return 'const' in resolved ? [resolved.const] : resolved.enum
}

function haveOtherValues(one: Schema, other: Schema, named: Schemas): boolean {
  const [ours, theirs] = [valuesOf(one, named), valuesOf(other, named)]
  if (!ours || !theirs) return false
  const allowed = new Set(theirs.map((value) => JSON.stringify(value)))
  return !ours.some((value) => value !== null && allowed.has(JSON.stringify(value)))
}

function contradicts(child: Schema | undefined, parent: Schema, named: Schemas): boolean {
  if (!child || child === parent) return false
  const [ours, theirs] = [shapeOf(child, named), shapeOf(parent, named)]
  if (haveOtherValues(ours.items ?? child, theirs.items ?? parent, named)) return true
  const [left = [], right = []] = [ours, theirs].map(({ types }) =>
    [...types].filter((type) => type !== 'null').map((type) => (type === 'integer' ? 'number' : type)),
  )
  return left.length > 0 && right.length > 0 && !left.some((type) => right.includes(type))
}

type Edit = (member: Schema) => Schema

const withoutFields =
  (names: string[]): Edit =>
  (member) => {
    if (!names.some((name) => own(member.properties, name))) return member
    const kept = Object.entries(member.properties ?? {}).filter(([name]) => !names.includes(name))
    return { ...member, properties: Object.fromEntries(kept) }
  }

/** What one part says of "all other fields" was never meant for the fields of the other parts. */
const openTo =
  (fields: Map<string, Schema>, named: Schemas): Edit =>
  (member) => {
    const { additionalProperties: others, properties } = member
    if (typeof others !== 'object') return member
    const refuses = [...fields].some(([name, field]) => !own(properties, name) && contradicts(field, others, named))
    return refuses ? { ...member, additionalProperties: true } : member
  }

/** A part with each schema that it extends edited. It is a copy, since others extend the parent too. */
function edited(part: Schema, edit: Edit, named: Schemas, copies = new Map<Schema, Schema>()): Schema {
  if (familyOf(part, named).every((member) => edit(member) === member)) return part
  const target = resolve(part, named)
  const known = copies.get(target)
  if (known) return known
  const copy = { ...edit(target) }
  if (target.allOf) copy.allOf = target.allOf.map((inner) => edited(inner, edit, named, copies))
  copies.set(target, copy)
  return copy
}
