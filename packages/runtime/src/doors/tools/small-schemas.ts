// For a host that strips all descriptions from a large schema, as Codex does. A shortened one says more than none.
import { clip, mapSubschemas, type Schema, type ToolSchema } from '@x-cli/ir'
import { mapValues } from '@x-cli/util'
import { byteLength } from '../../reply/shrink.js'

/** The characters left to a description, and the deepest level that has any. The arguments are level 1. */
const DETAILS = [
  [300, Infinity],
  [150, Infinity],
  [80, Infinity],
  [80, 2],
  [40, 2],
  [40, 1],
] as const
const POINTER = 'Its arguments are shortened here. Call describe for all of them.'

const exceeds = (schema: object, maxBytes: number): boolean => byteLength(JSON.stringify(schema)) > maxBytes

/** No field is dropped. A schema that is too large without its descriptions is left to the host. */
export function shortenListing<Listed extends { description?: string; inputSchema: object }>(
  tool: Listed,
  maxBytes: number,
): Listed {
  if (!exceeds(tool.inputSchema, maxBytes)) return tool
  const pointing = { ...tool, description: `${tool.description}\n${POINTER}` }
  for (const [chars, deepest] of DETAILS) {
    const shorten = (
      { description, examples: _, $defs, ...rest }: Schema & Pick<ToolSchema, '$defs'>,
      depth: number,
    ): Schema => ({
      ...mapSubschemas(rest, (inner) => shorten(inner, depth + 1)),
      ...($defs && { $defs: mapValues($defs, (inner) => shorten(inner, 2)) }),
      ...(description && depth <= deepest && { description: clip(description, chars) }),
    })
    const inputSchema = shorten(tool.inputSchema, 0)
    if (!exceeds(inputSchema, maxBytes)) return { ...pointing, inputSchema }
  }
  return pointing
}
