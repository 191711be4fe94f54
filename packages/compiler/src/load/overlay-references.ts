// An overlay that updates a reference would only add keys beside it, which OpenAPI ignores. So the reference gives way
// to a copy of its target, and the update holds in that one place.
import { isRecord, setOwn } from '@x-cli/util'
import { SourceError, type SourceFile } from '../problems/problem.js'
import { descend, fieldsOf, rootOf } from './doc-node.js'
import type { Document } from './document.js'
import { isRemark, type Joined, rebased } from './join.js'
import { MAX_NESTING } from './limits.js'
import type { BeforeMerge } from './overlay-action.js'
import { placeOf, References, refOf } from './references.js'

/** What is read beside a schema's reference in every version. */
const SCHEMA_ANNOTATIONS = ['default', 'example', 'examples', 'deprecated', 'readOnly', 'writeOnly', 'nullable']

/** `source` is the joined document, which the overlays change. */
export function referenceOpener(source: SourceFile, { moved }: Joined, document: Document): BeforeMerge {
  // What is remembered of a source would be out of date after the next action.
  const root = rootOf({ ...source })
  const readsSiblings = /^3\.[1-9]/.test(String(fieldsOf(root).openapi))

  function copyOfTarget(ref: string): unknown {
    const target = new References(document).lookUp(ref, root)
    if (!target || target instanceof SourceError) return undefined
    const keys = moved.get(placeOf(target))
    const current = keys ? descend(root, keys) : target
    return rebased(current.value, current.source.file, source.file)
  }

  return (value, incoming, keys) => {
    const isSchema = keys.includes('schema') || keys[0] === 'definitions' || keys[1] === 'schemas'
    const isRead = (key: string): boolean =>
      isRemark(key) || (isSchema && (readsSiblings || SCHEMA_ANNOTATIONS.includes(key)))
    if ('$ref' in incoming || Object.keys(incoming).every(isRead)) return
    for (let hops = 0; hops < MAX_NESTING; hops++) {
      const ref = refOf(value)
      const target = ref === undefined ? undefined : copyOfTarget(ref)
      if (!isRecord(target)) return
      delete value.$ref
      for (const [key, inner] of Object.entries(target)) if (!Object.hasOwn(value, key)) setOwn(value, key, inner)
    }
  }
}
