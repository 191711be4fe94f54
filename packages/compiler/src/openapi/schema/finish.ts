import { listBranches, reachableNames, refName, type Schema, type Schemas } from '@x-cli/ir'
import { whereKeyOf } from '../../load/doc-node.js'
import { MAX_NESTING } from '../../load/limits.js'
import { SourceError, type Where } from '../../problems/problem.js'
import { keepTargetDescription } from './descriptions.js'
import { dropInexactConditions } from './inexact.js'
import { separateParents } from './inheritance.js'
import { applyOverrides } from './overrides.js'
import type { SchemaStore } from './store.js'

/** The named schemas that the roots reach, by name in order, and safe for any reader to follow. */
export function finishSchemas(store: SchemaStore, roots: Set<Schema>): Schemas {
  separateParents(store)
  cutEndlessLoops(store)
  applyOverrides([...store.composed, ...roots], store.named, store.inexact)
  if (store.needsExactness) dropInexactConditions(roots, store.named, store.inexact)
  for (const schema of store.composed) keepTargetDescription(schema, store.named)
  const names = [...reachableNames(roots, store.named)].sort()
  return Object.fromEntries(names.map((name) => [name, store.named[name] ?? {}]))
}

/** Recursion through a field ends with the value. A schema that is made of itself has no end. */
function cutEndlessLoops({ named, origins, reader, inexact }: SchemaStore): void {
  const heights = new Map<string, number>()
  const open = new Set<string>()
  const placeOf = (name: string): Where => whereKeyOf(origins.get(name) ?? reader.root)

  const heightOfNamed = (name: string, depth: number): number => {
    if (!heights.has(name) && depth <= MAX_NESTING) {
      open.add(name)
      heights.set(name, heightOf(named[name] ?? {}, name, depth))
      open.delete(name)
    }
    const height = heights.get(name) ?? 0
    if (depth + height <= MAX_NESTING) return height
    throw new SourceError(
      'too-deep',
      `Schemas are built from one another more than ${MAX_NESTING} levels deep.`,
      placeOf(name),
    )
  }
  const heightOf = (schema: Schema, owner: string, depth: number): number => {
    let below = 0
    const target = schema.$ref === undefined ? undefined : refName(schema.$ref)
    if (target !== undefined && open.has(target)) {
      delete schema.$ref
      inexact.add(schema)
      const message = `"${target}" is made of itself${target === owner ? '' : ` through "${owner}"`}, so that part allows any value.`
      reader.reporter.warn('circular-ref', message, placeOf(owner))
    } else if (target !== undefined) below = heightOfNamed(target, depth + 1)
    for (const part of [...(schema.allOf ?? []), ...listBranches(schema)])
      below = Math.max(below, heightOf(part, owner, depth + 1))
    return below + 1
  }
  for (const name of Object.keys(named)) heightOfNamed(name, 0)
}
