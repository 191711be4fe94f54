import { clip, refTo, renderType, type Schema, type Schemas, typeName } from '@x-cli/ir'
import { cached, memoize } from '@x-cli/util'

/** An outline goes a level deeper while it has no more fields than this. */
const OUTLINE_FIELDS = 50
/** Even its first level is cut here. */
const MAX_CHARS = 3000
const MAX_LEVELS = 5
const MAX_TYPES_OPENED = 100
const ENUM_VALUES = 12

/** A reply's type as one line of TypeScript. */
export interface Outline {
  text: string
  fields: number
  /** The schemas that it only names. */
  named: Set<string>
}

export function outlineOf(schema: Schema, schemas: Schemas): Outline {
  let outline = render(schema, schemas, 1)
  for (let depth = 2; depth <= MAX_LEVELS && outline.fields < OUTLINE_FIELDS / 2 && isCut(outline); depth++) {
    const deeper = render(schema, schemas, depth)
    if (deeper.fields > OUTLINE_FIELDS || deeper.fields === outline.fields) break
    outline = deeper
  }
  return outline
}

export const namedOutlines = memoize((schemas: Schemas) =>
  cached((name: string) => outlineOf({ $ref: refTo(name) }, schemas)),
)

const isCut = ({ named, text }: Outline): boolean => named.size > 0 || /\bobject\b(?!\??:)/.test(text)

function render(schema: Schema, schemas: Schemas, depth: number): Outline {
  const named = new Set<string>()
  let [fields, opened] = [0, 0]
  const cut = (name: string): string => {
    named.add(name)
    return typeName(name)
  }
  // A deeper outline that is already too long will be thrown away, so it opens nothing more.
  const isSpent = (): boolean => ++opened > MAX_TYPES_OPENED || (depth > 1 && fields > OUTLINE_FIELDS)
  const text = renderType(schema, schemas, {
    direction: 'response',
    depth,
    reference: (name) => (isSpent() ? cut(name) : undefined),
    cut,
    comment: () => void fields++,
    maxEnum: ENUM_VALUES,
    file: 'File',
  })
  return { text: clip(text, MAX_CHARS), fields, named }
}
