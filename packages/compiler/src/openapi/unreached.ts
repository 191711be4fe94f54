import { at, type DocNode } from '../load/doc-node.js'
import { isUrl } from '../load/file-kinds.js'
import { refOf } from '../load/references.js'
import { type Reader, wordSet } from './reader.js'
import type { SchemaStore } from './schema/store.js'

const SECTIONS = ['components', 'definitions', 'parameters', 'responses', 'webhooks']
const DATA_KEYS = wordSet('example examples default enum const')

/** Warns of broken references in the shared parts that no operation has reached. */
export function checkUnreachedReferences(reader: Reader, schemas: SchemaStore): void {
  const visit = (node: DocNode): void => {
    const value = node.value as Record<string, unknown>
    if (schemas.has(value)) return
    const ref = refOf(value)
    if (ref !== undefined && !isUrl(ref) && !reader.broken.has(value)) reader.target(at(node, '$ref'), 'warn')
    for (const key in value) {
      const isData = node.key !== 'properties' && (DATA_KEYS.has(key) || key.startsWith('x-'))
      if (typeof value[key] === 'object' && !isData) visit(at(node, key))
    }
  }
  for (const section of SECTIONS) visit(at(reader.root, section))
}
