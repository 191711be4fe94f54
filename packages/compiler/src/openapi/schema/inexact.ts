// A rule that is dropped from a schema lets more values pass. Under `not` or `if` it would refuse more instead.
import { forEachSubschema, listBranches, refName, type Schema, type Schemas } from '@x-cli/ir'
import { own } from '@x-cli/util'

export const needsExactParts = (schema: Schema): boolean =>
  Boolean(schema.if ?? schema.unevaluatedItems ?? schema.unevaluatedProperties) ||
  schema.maxContains !== undefined ||
  schema.not !== undefined

/** Leaves to the backend each keyword that could refuse a valid value because a part of it is inexact. */
export function dropInexactConditions(roots: Iterable<Schema>, named: Schemas, inexact: Set<Schema>): void {
  const listTarget = ({ $ref }: Schema): Schema[] => ($ref === undefined ? [] : [own(named, refName($ref)) ?? {}])
  const holders = new Map([...roots].map((root): [Schema, Schema[]] => [root, []]))
  for (const schema of holders.keys()) {
    const link = (inner: Schema): unknown => holders.get(inner)?.push(schema) ?? holders.set(inner, [schema])
    listTarget(schema).forEach(link)
    forEachSubschema(schema, link)
  }
  const affected = new Set<Schema | undefined>(inexact)
  for (const schema of affected) for (const holder of holders.get(schema as Schema) ?? []) affected.add(holder)

  for (const schema of holders.keys()) {
    if (affected.has(schema.not)) delete schema.not
    if (affected.has(schema.contains)) delete schema.maxContains
    if (!affected.has(schema.if)) continue
    for (const keyword of ['if', 'then', 'else'] as const) delete schema[keyword]
    inexact.add(schema)
  }
  for (const schema of holders.keys()) {
    if (!schema.unevaluatedItems && !schema.unevaluatedProperties) continue
    // An inexact part may have lost fields, which would now count as unknown.
    const parts = new Set([schema])
    for (const part of parts) {
      for (const inner of [...listTarget(part), ...(part.allOf ?? []), ...listBranches(part)]) parts.add(inner)
    }
    if (![...parts].some((part) => inexact.has(part))) continue
    delete schema.unevaluatedItems
    delete schema.unevaluatedProperties
  }
}
