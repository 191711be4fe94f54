// The schemas of a server's tools, read as those of an OpenAPI 3.1 document are.
import type { Schema, Schemas } from '@x-cli/ir'
import type { ListedTool } from '@x-cli/system/mcp-client'
import { isRecord, mapChildren } from '@x-cli/util'
import { checkBounds } from '../load/bounds.js'
import { descend, rootOf } from '../load/doc-node.js'
import { DocumentFiles } from '../load/files.js'
import type { Project } from '../load/inputs.js'
import { formatPointer } from '../load/pointer.js'
import { References } from '../load/references.js'
import { Reader } from '../openapi/reader.js'
import { finishSchemas } from '../openapi/schema/finish.js'
import { SchemaStore } from '../openapi/schema/store.js'
import type { Reporter } from '../problems/problem.js'

/** A problem with the whole list is shown at this path. */
const FILE = '/tools/list'

export interface Signature {
  input: Schema
  output: Schema | null
}

/** The signatures are in the order of the tools. Throws a SourceError past a limit. */
export function readSignatures(
  tools: ListedTool[],
  { inputs, reporter }: Project,
): { signatures: Signature[]; schemas: Schemas } {
  checkBounds(tools, FILE, JSON.stringify(tools).length)
  const data = Object.fromEntries(
    tools.map(({ name, inputSchema, outputSchema }) => [
      name,
      { input: moveReferences(inputSchema, [name, 'input']), output: moveReferences(outputSchema, [name, 'output']) },
    ]),
  )
  const source = { file: FILE, text: '', data }
  const files = new DocumentFiles(FILE, inputs)
  files.set(FILE, source)
  // The owner cannot edit the list, so a flaw in it is only a warning.
  const warn: Reporter['warn'] = (code, message, where) =>
    reporter.warn(code, `In the MCP tool "${where?.pointer[0]}": ${message}`)
  const reader = new Reader(rootOf(source), '3.1', new References({ source, files, allowRemote: false }), {
    warn,
    error: warn,
  })
  reader.allowsBrokenRefs = true
  const store = new SchemaStore(reader)
  const read = (name: string, part: keyof Signature): Schema => store.read(descend(reader.root, [name, part]))
  const requests = tools.map(({ name }) => read(name, 'input'))
  store.isForRequests = false
  const signatures = tools.map(({ name, outputSchema }, at) => ({
    input: requests[at] as Schema,
    output: outputSchema ? read(name, 'output') : null,
  }))
  const roots = new Set(signatures.flatMap(({ input, output }) => (output ? [input, output] : [input])))
  return { signatures, schemas: finishSchemas(store, roots) }
}

/** Each schema was a document of its own. A reference out of it is dropped, since the server must not choose what is read. */
function moveReferences(value: unknown, place: string[]): unknown {
  const moved = mapChildren(value, (inner) => moveReferences(inner, place))
  if (!isRecord(moved)) return moved
  return Object.fromEntries(
    Object.entries(moved).flatMap(([key, inner]) => {
      if (typeof inner !== 'string' || !/^\$(ref|dynamicRef|id)$/.test(key)) return [[key, inner]]
      return key === '$ref' && /^#(\/|$)/.test(inner) ? [[key, formatPointer(place) + inner.slice(1)]] : []
    }),
  )
}
