// The fields of a reply as its schemas tell them, and which of them some paths reach.

import { memoize, own } from '@x-cli/util'
import { kindTraits } from '../kinds.js'
import type { Tool } from '../model.js'
import { forEachSubschema, refName, type Schema, type Schemas } from '../schema.js'
import type { PathMatcher } from './paths.js'

export interface Level {
  fields: [name: string, schema: Schema][]
  /** The schemas of a map's values. */
  values: Schema[]
  /** The named schemas that it is made of. */
  names: string[]
  isList: boolean
}

/** The keywords of a reference within lists and null, and those that add no field. */
const WRAPPING = ['$ref', 'items', 'anyOf', 'type']
const NOTES = ['description', 'deprecated', 'x-arguments']

const isWrapper = (schema: Schema): boolean =>
  Object.keys(schema).every((key) => WRAPPING.includes(key) || NOTES.includes(key)) &&
  [schema.items ?? [], schema.anyOf ?? []].flat().every(isWrapper)

const levelsIn = memoize((schemas: Schemas) => {
  // Hundreds of GitHub's GraphQL fields may have one type, which a walk then enters once.
  const shared = new Map<string, Level>()
  return memoize((root: Schema): Level => {
    const key = isWrapper(root) ? JSON.stringify(root, WRAPPING) : undefined
    const known = key && shared.get(key)
    if (known) return known
    const level: Level = { fields: [], values: [], names: [], isList: false }
    const parts = new Set([root])
    for (const { $ref, properties = {}, additionalProperties, patternProperties = {}, ...rest } of parts) {
      if ($ref !== undefined) {
        level.names.push(refName($ref))
        parts.add(own(schemas, refName($ref)) ?? root)
      }
      level.fields.push(...Object.entries(properties))
      level.values.push(...Object.values(patternProperties))
      if (typeof additionalProperties === 'object') level.values.push(additionalProperties)
      level.isList ||= rest.items !== undefined
      forEachSubschema(rest, (inner) => parts.add(inner))
    }
    if (key) shared.set(key, level)
    return level
  })
})

/** What a schema says of one level of a value, through references, unions and lists. */
export const readLevel = (schema: Schema, schemas: Schemas): Level => levelsIn(schemas)(schema)

/** Those of failures too. */
export const listReplySchemas = (tool: Tool): Schema[] =>
  kindTraits(tool).request?.responses.flatMap(({ schema }) => schema ?? []) ?? [tool.output ?? []].flat()

export interface FieldVisit {
  holder: Level
  /** Absent for a map's values. */
  name: string | undefined
  schema: Schema
  /** Where the paths stand at the holder, and in the field. */
  outer: PathMatcher | undefined
  inner: PathMatcher | undefined
}

/** Every field at any depth, once for each way in which the paths reach it. It does not go on past a path's end. */
export function* walkFields(
  roots: Schema[],
  matcher: PathMatcher | undefined,
  schemas: Schemas,
  seen = new Map<PathMatcher | undefined, Set<Level>>(),
): Generator<FieldVisit> {
  const waiting = roots.map((root): [Schema, PathMatcher | undefined] => [root, matcher])
  for (const [parent, at] of waiting) {
    const known = seen.get(at) ?? new Set()
    const holder = readLevel(parent, schemas)
    if (known.has(holder)) continue
    seen.set(at, known.add(holder))
    const outer = holder.isList ? at?.enterItems() : at
    for (const [name, schema] of [...holder.fields, ...holder.values.map((value) => [undefined, value] as const)]) {
      const inner = name === undefined ? outer?.enterAnyField() : outer?.enterField(name)
      yield { holder, name, schema, outer, inner }
      if (!inner?.isEnd) waiting.push([schema, inner])
    }
  }
}

/** Whether a path ends at a field, or leads by name into a free-form one, whose content cannot be checked. */
export function reachesField(roots: Schema[], matcher: PathMatcher, schemas: Schemas): boolean {
  for (const { schema, outer, inner } of walkFields(roots, matcher, schemas)) {
    if (inner?.isEnd) return true
    if (inner && inner !== outer?.enterAnyField() && isFreeForm(schema, schemas)) return true
  }
  return false
}

const isFreeForm = (schema: Schema, schemas: Schemas): boolean =>
  readLevel(schema, schemas).fields.length === 0 &&
  (schema.type === undefined || [schema.type].flat().some((type) => type === 'object' || type === 'array'))
