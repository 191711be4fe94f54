import { memoize } from '@x-cli/util'
import { forEachSubschema, refName, type Schema, type Schemas } from '../schema.js'
import { ANNOTATIONS } from './merge.js'
import { requestView } from './request-view.js'

const MAX_DEPTH = 32
/** A schema that cannot be shown whole is cut to about this many nodes: more of it would help no model. */
const OUTLINE_NODES = 600

/** A schema that a tool reaches by reference, perhaps from several places. */
export interface Shared {
  name: string
  view: Schema
  uses: number
  /** The depth of its first use. */
  depth: number
}

interface Survey {
  shared: Map<string, Shared>
  /** The deepest level to show. The arguments are level 1, and the body's fields level 2. */
  depth: number
  /** Whether there is nothing below that level. */
  complete: boolean
}

/** Counts the uses of each shared schema, level by level, and stops before the level that passes `maxNodes`. */
export function survey(root: Schema, schemas: Schemas, maxNodes: number): Survey {
  const shared = new Map<string, Shared>()
  let level = Object.values(root.properties ?? {})
  let nodes = level.length
  let outlineDepth = 1
  for (let depth = 1; ; depth++) {
    if (nodes <= OUTLINE_NODES || depth === 2) outlineDepth = depth
    const next: Schema[] = []
    for (const schema of level) {
      const view = firstView(schema, depth)
      if (view) forEachSubschema(view, (inner) => next.push(inner))
      if (nodes + next.length > maxNodes && depth > 2) break
    }
    nodes += next.length
    if (next.length === 0) return { shared, depth, complete: true }
    if (nodes > maxNodes || depth === MAX_DEPTH) return { shared, depth: outlineDepth, complete: false }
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
  /** Equal for references to the same schema. */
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
  return readReference(schema)
}

const readReference = memoize((schema: Schema): Reference | undefined => {
  const $ref = firstRef(schema)
  if ($ref === undefined) return undefined
  const notes: Record<string, unknown> = {}
  const target: Record<string, unknown> = {}
  for (const [keyword, value] of Object.entries(schema)) (ANNOTATIONS.has(keyword) ? notes : target)[keyword] = value
  const part = schema.allOf?.length === 1 && Object.keys(target).length === 1 ? schema.allOf[0] : undefined
  if (part) return referenceOf({ ...part, ...notes })
  const isPlain = schema.$ref !== undefined && Object.keys(target).length === 1
  return { key: isPlain ? $ref : JSON.stringify(target), name: refName($ref), isPlain, target, notes }
})

const firstRef = (schema: Schema): string | undefined =>
  schema.$ref ?? schema.allOf?.map(firstRef).find((ref) => ref !== undefined)
