import { domainOf, type Endpoint, endpointId, findCollections, inferEffect, withSignature } from '@x-cli/ir'
import { didYouMean, extend, memoize, withCommas } from '@x-cli/util'
import { at, type DocNode, fieldsOf, membersOf, whereKeyOf, whereOf } from '../load/doc-node.js'
import { MAX_OPERATIONS, MAX_PATH_CHARACTERS } from '../load/limits.js'
import { refOf } from '../load/references.js'
import { SourceError } from '../problems/problem.js'
import { type Reader, wordSet } from './reader.js'

const METHODS = wordSet('get put post delete options head patch trace query')
const PATH_ITEM_KEYS = [...METHODS, 'summary', 'description', 'servers', 'parameters', 'additionalOperations', '$ref']
const OPERATION_KEYS = wordSet(`
  tags summary description externalDocs operationId parameters requestBody responses callbacks deprecated security
  servers consumes produces schemes`)
const HTTP_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/

export interface Operation {
  /** So far only what names and selects it. */
  endpoint: Endpoint
  node: DocNode
  /** The fields of its path item, by key. */
  pathItem: ReadonlyMap<string, DocNode>
  /** The operation that kept the id which this one would have had too. */
  namesake?: Endpoint
}

export function listOperations(reader: Reader): Operation[] {
  const operations: Operation[] = []
  // Azure keeps the operations that differ only in their query apart.
  const entries = ['paths', 'x-ms-paths'].flatMap((key) => reader.entries(at(reader.root, key)))
  for (const entry of entries) {
    if (entry.key.length > MAX_PATH_CHARACTERS) {
      const message = `This path is over the limit of ${withCommas(MAX_PATH_CHARACTERS)} characters.`
      throw new SourceError('too-large', message, whereKeyOf(entry))
    }
    const path = entry.key.startsWith('/') ? entry.key : `/${entry.key}`
    if (path !== entry.key) reader.warnAtKey('bad-path', `A path starts with "/", so this is read as "${path}".`, entry)
    const pathItem = readPathItem(entry, reader)
    for (const [method, written] of methodsOf(pathItem, reader)) {
      const node = reader.object(written)
      operations.push({ endpoint: outline(method, path, node, pathItem, reader), node, pathItem })
    }
    if (operations.length > MAX_OPERATIONS) {
      const message = `The document is over the limit of ${withCommas(MAX_OPERATIONS)} operations.`
      throw new SourceError('too-large', message, whereOf(entry))
    }
  }
  return operations
}

/** What stands beside a path item's `$ref` adds to its target. */
function readPathItem(entry: DocNode, reader: Reader): Map<string, DocNode> {
  const beside = refOf(entry.value) === undefined ? [] : membersOf(entry)
  return new Map([...membersOf(reader.object(entry)), ...beside].map((field) => [field.key, field]))
}

function methodsOf(pathItem: ReadonlyMap<string, DocNode>, reader: Reader): Map<string, DocNode> {
  const methods = new Map<string, DocNode>()
  const add = (method: string, node: DocNode): void => {
    if (!HTTP_TOKEN.test(method)) reader.warnAtKey('bad-method', `"${method}" cannot be an HTTP method.`, node)
    else if (methods.has(method)) reader.warnAtKey('bad-method', `This path has ${method} already.`, node)
    else methods.set(method, node)
  }
  for (const [key, field] of pathItem) {
    if (METHODS.has(key.toLowerCase())) add(key.toUpperCase(), field)
    else if (key === 'additionalOperations') for (const extra of membersOf(reader.object(field))) add(extra.key, extra)
    else if (fieldsOf(field).responses && (!key.startsWith('x-') || key.endsWith('-method'))) {
      const hint = didYouMean(key, METHODS) || ' Other methods go under "additionalOperations".'
      reader.warnAtKey('bad-method', `"${key}" is not a method of OpenAPI, so it is ignored.${hint}`, field)
    } else if (!PATH_ITEM_KEYS.includes(key)) reader.checkUnknownKey(field, PATH_ITEM_KEYS)
  }
  return methods
}

const collectionsIn = memoize(({ root }: Reader) => findCollections(Object.keys(fieldsOf(at(root, 'paths')))))

function outline(
  method: string,
  path: string,
  node: DocNode,
  pathItem: Operation['pathItem'],
  reader: Reader,
): Endpoint {
  reader.checkKeys(node, OPERATION_KEYS)
  const inherited = (key: string): string | null => reader.prose(pathItem.get(key) ?? at(node, key))
  const tags = reader.texts(at(node, 'tags'))
  const domain = domainOf(path, tags)
  const summary = reader.prose(at(node, 'summary'))
  const description = reader.prose(at(node, 'description'))
  const saysNothing = summary === null && description === null
  // The operation may be excluded, so a broken reference is not reported yet.
  const responses = reader.references.peek(at(node, 'responses'))
  const statuses = Object.keys(responses ? fieldsOf(responses) : {}).map(Number)
  const named = {
    kind: 'endpoint' as const,
    id: endpointId(domain, method, path),
    tool_name: '',
    domain,
    method,
    path,
    operation_id: reader.text(at(node, 'operationId')),
    summary: saysNothing ? inherited('summary') : summary,
    description: saysNothing ? inherited('description') : description,
    tags,
    deprecated: reader.flag(at(node, 'deprecated')) ?? false,
    params: [],
    request_body: null,
    responses: [],
  }
  const effect = inferEffect(named, statuses, collectionsIn(reader))
  return withSignature(extend(named, effect))
}
