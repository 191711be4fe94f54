// A large document writes the same few parameters and responses thousands of times, by reference or in place.
// Each is converted once and becomes one object of the IR, so whatever later steps derive from it is shared too.
import type { Endpoint, Param, Schema } from '@x-cli/ir'
import { cached, isEqual, memoize } from '@x-cli/util'
import type { DocNode } from '../load/doc-node.js'
import { isInResource } from '../load/identifiers.js'
import type { SourceFile } from '../problems/problem.js'
import type { SchemaStore } from './schema/store.js'

/** With these, the same text refers to other schemas in another place. */
const LOCAL_DEFINITIONS = /"(\$id|\$defs|definitions|\$dynamicAnchor)":/

const partsIn = memoize((_: SchemaStore) => memoize((_: SourceFile) => cached((_use: string) => new Map())))

/** `use` holds all that `convert` reads beside the node. `isShared` says that a reference led to it. */
export function convertOnce<Part>(
  { node, isShared }: { node: DocNode; isShared: boolean },
  use: string,
  schemas: SchemaStore,
  convert: () => Part,
): Part {
  const known: Map<unknown, Part> = partsIn(schemas)(node.source)(use)
  const same = known.get(node.value)
  if (same) return same
  const text = isShared || schemas.keepsOrigins || isInResource(node) ? undefined : JSON.stringify([node.value])
  const equal = text && known.get(text)
  if (equal) return equal
  const { records } = schemas.reader
  const part = convert()
  if (node.value) known.set(node.value, part)
  // A problem is reported at each place that has it.
  if (text && schemas.reader.records === records && !LOCAL_DEFINITIONS.test(text)) known.set(text, part)
  return part
}

/** An operation adjusts its own copies of its parameters. Afterwards, those that are still equal become one again. */
export function shareParameters(endpoints: Endpoint[]): void {
  const withSchema = cached((_: Schema): Param[] => [])
  const share = (param: Param): Param => {
    const variants = withSchema(param.schema)
    const equal = variants.find((variant) => isEqual(variant, param))
    if (!equal) variants.push(param)
    return equal ?? param
  }
  for (const endpoint of endpoints) endpoint.params = endpoint.params.map(share)
}
