import { isUrl } from '../load/file-kinds.js'
import { refOf } from '../load/references.js'
import { at, type Spot } from '../load/spot.js'
import { type Reader, wordSet } from './reader.js'
import type { SchemaStore } from './schema/store.js'

const SECTIONS = ['components', 'definitions', 'parameters', 'responses', 'webhooks']
const DATA_KEYS = wordSet('example examples default enum const')

/** Warns of broken references in the shared parts that no operation has reached. */
export function checkUnreachedReferences(reader: Reader, schemas: SchemaStore): void {
  const visit = (spot: Spot): void => {
    const value = spot.value as Record<string, unknown>
    if (schemas.has(value)) return
    const ref = refOf(value)
    if (ref !== undefined && !isUrl(ref) && !reader.broken.has(value)) reader.target(at(spot, '$ref'), 'warn')
    for (const key in value) {
      const isData = spot.key !== 'properties' && (DATA_KEYS.has(key) || key.startsWith('x-'))
      if (typeof value[key] === 'object' && !isData) visit(at(spot, key))
    }
  }
  for (const section of SECTIONS) visit(at(reader.root, section))
}
