import { forEachSubschema, refName, type Schema, type Schemas } from '../schema.js'
import { ANNOTATIONS } from './merge.js'
import { requestView } from './request-view.js'

const MAX_DEPTH = 32

/** A schema that a tool reaches by reference, perhaps from several places. */
export interface Shared {
  name: string
  view: Schema
  uses: number
  /** The depth of its first use. */
  depth: number
}

export interface Survey {
  shared: Map<string, Shared>
  /** The deepest level that was looked at. The arguments are level 1. */
  depth: number
  /** Whether there is nothing below that level. */
  complete: boolean
}

/** Counts the uses of each shared schema, level by level, and stops before the level that passes `maxNodes`. */
export function survey(root: Schema, schemas: Schemas, maxNodes: number): Survey {
  const shared = new Map<string, Shared>()
  let level = Object.values(root.properties ?? {})
  let nodes = level.length
  for (let depth = 1; ; depth++) {
    const next: Schema[] = []
    for (const schema of level) {
      const view = firstView(schema, depth)
      if (view) forEachSubschema(view, (inner) => next.push(inner))
    }
    nodes += next.length
    if (next.length === 0 || nodes > maxNodes || depth === MAX_DEPTH) {
      return { shared, depth, complete: next.length === 0 }
    }
    level = next
  }

  function firstView(schema: Schema, depth: number): Schema | undefined {
    const reference = referenceOf(schema)
    if (!reference) return requestView(schema, schemas)
    const known = shared.get(reference.key)
    if (known) {
      known.uses++
      return undefined
    }
    const view = requestView(reference.target, schemas)
    const name = reference.isPlain ? reference.name : `${reference.name}-${shared.size}`
    shared.set(reference.key, { name, view, uses: 1, depth })
    return view
  }
}

interface Reference {
  /** Equal for references to the same thing. */
  key: string
  name: string
  /** False where the schema extends the named one. */
  isPlain: boolean
  target: Schema
  /** What this one place says about it. */
  notes: Schema
}

/** Reads a schema as a reference with notes. One that extends a named schema counts too, since it may recur. */
export function referenceOf(schema: Schema): Reference | undefined {
  if (schema.$ref === undefined && !schema.allOf) return undefined
  const $ref = firstRef(schema)
  if ($ref === undefined) return undefined
  const notes: Record<string, unknown> = {}
  const target: Record<string, unknown> = {}
  for (const [keyword, value] of Object.entries(schema)) (ANNOTATIONS.has(keyword) ? notes : target)[keyword] = value
  const part = schema.allOf?.length === 1 && Object.keys(target).length === 1 ? schema.allOf[0] : undefined
  if (part) return referenceOf({ ...part, ...notes })
  const isPlain = schema.$ref !== undefined && Object.keys(target).length === 1
  return { key: isPlain ? $ref : JSON.stringify(target), name: refName($ref), isPlain, target, notes }
}

const firstRef = (schema: Schema): string | undefined =>
  schema.$ref ?? schema.allOf?.map(firstRef).find((ref) => ref !== undefined)
