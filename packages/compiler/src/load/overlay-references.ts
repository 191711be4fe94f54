// An overlay that updates a reference would only add keys beside it, which OpenAPI ignores. So the reference gives way
// to a copy of its target, and the update holds in that one place.
import { isRecord, setOwn } from '@x-cli/util'
import type { SourceFile } from '../problems/problem.js'
import { type DocNode, descend, fieldsOf, rootOf } from './doc-node.js'
import type { Document } from './document.js'
import { isRemark, type Joined, rebased } from './join.js'
import { MAX_NESTING } from './limits.js'
import type { BeforeMerge } from './overlay-action.js'
import { isFound, placeOf, References, refOf } from './references.js'

/** What is read beside a schema's reference in every version. */
const SCHEMA_ANNOTATIONS = ['default', 'example', 'examples', 'deprecated', 'readOnly', 'writeOnly', 'nullable']

/** `source` is the joined document, which the overlays change. */
export function referenceOpener(source: SourceFile, { moved }: Joined, document: Document): BeforeMerge {
  // What is remembered of a source would be out of date after the next action.
  const currentRoot = (): DocNode => rootOf({ ...source })
  const readsSiblings = /^3\.[1-9]/.test(String(fieldsOf(currentRoot()).openapi))

  function copyOfTarget(ref: string, from: DocNode): unknown {
    const references = new References(document)
    const target = references.lookUp(ref, from)
    if (!isFound(target)) return undefined
    const keys = moved.get(placeOf(target))
    const current = keys ? descend(currentRoot(), keys) : target
    return rebased(current, source.file, references)
  }

  return (value, incoming, keys) => {
    const isSchema = keys.includes('schema') || keys[0] === 'definitions' || keys[1] === 'schemas'
    const isRead = (key: string): boolean =>
      isRemark(key) || (isSchema && (readsSiblings || SCHEMA_ANNOTATIONS.includes(key)))
    if ('$ref' in incoming || Object.keys(incoming).every(isRead)) return
    for (let hops = 0; hops < MAX_NESTING; hops++) {
      const ref = refOf(value)
      const target = ref === undefined ? undefined : copyOfTarget(ref, descend(currentRoot(), keys))
      if (!isRecord(target)) return
      delete value.$ref
      // The target keeps its name, so that other references do not lead to the updated copy.
      const { $id, $anchor, ...fields } = target
      for (const [key, inner] of Object.entries(fields)) if (!Object.hasOwn(value, key)) setOwn(value, key, inner)
    }
  }
}
