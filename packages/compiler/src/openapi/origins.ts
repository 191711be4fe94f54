// Where the parts of an IR were written, for a command that writes an overlay. An ordinary build keeps none.
import type { DocNode } from '../load/doc-node.js'
import type { Reader } from './reader.js'

export interface Origin {
  node: DocNode
  reader: Reader
}

/** A symbol follows a part into each copy that a later step makes, and into no file. */
const ORIGIN = Symbol('origin')

export const withOrigin = <Part extends object>(part: Part, node: DocNode, reader: Reader): Part =>
  Object.assign(part, { [ORIGIN]: { node, reader } })

/** Of an endpoint, a response or a schema, after a build with `keepsOrigins`. */
export const findOrigin = (part: object): Origin | undefined => (part as { [ORIGIN]?: Origin })[ORIGIN]
