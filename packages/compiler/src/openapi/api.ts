import { type Endpoint, type Schema, withPartialPatch, withSignature } from '@x-cli/ir'
import { at, type DocNode, rootOf, whereOf } from '../load/doc-node.js'
import type { Document } from '../load/document.js'
import { References } from '../load/references.js'
import { selectTools } from '../names/select.js'
import type { SkillOptions } from '../options.js'
import type { Reporter } from '../problems/problem.js'
import { type DocumentRules, NO_TOOLS, type RelatesHint, type Toolset } from '../toolset.js'
import { readFormats } from './accept.js'
import { moveFilesToBody } from './body/query-files.js'
import { readRequestBody } from './body/request-body.js'
import { readSwaggerBody } from './body/swagger-body.js'
import { shareParameters } from './equal-parts.js'
import { reportChangedIds } from './ids.js'
import { detectDialect, readDomains, readInfo } from './info.js'
import { applyQueryStyle } from './nested-query.js'
import type { Operation } from './operations.js'
import { withOrigin } from './origins.js'
import { declaredParameters, readParameters } from './parameters.js'
import { Reader, wordSet } from './reader.js'
import { type ListedResponse, listResponses, readResponses, successesOf } from './responses.js'
import { applyDiscriminators } from './schema/discriminators.js'
import { finishSchemas } from './schema/finish.js'
import { SchemaStore } from './schema/store.js'
import { readForeignSecurity, readSecurity, readSecuritySchemes, relaxCredentialParameters } from './security.js'
import { readBaseUrl, readOwnServer } from './servers.js'
import { checkUnreachedReferences } from './unreached.js'

const MAX_OPERATIONS_WITH_REPLY_EXAMPLES = 200
const MAX_REPLY_EXAMPLE_CHARACTERS = 8000
const ROOT_KEYS = wordSet(`
  openapi swagger $self $schema info jsonSchemaDialect servers paths webhooks components security tags externalDocs
  host basePath schemes consumes produces definitions parameters responses securityDefinitions`)

export interface DocumentOptions extends SkillOptions {
  /** Keep every example, however large the API, as `x mock` does. */
  allExamples?: true
  /** Let `findOrigin` say where each part was written, in the document as an overlay sees it. */
  keepsOrigins?: true
}

/** Only the mock reads the examples of replies. A large API's would slow each build, and each start of its skill. */
function replyExampleLimit(operations: number, { allExamples }: DocumentOptions): number {
  if (allExamples) return Infinity
  return operations <= MAX_OPERATIONS_WITH_REPLY_EXAMPLES ? MAX_REPLY_EXAMPLE_CHARACTERS : 0
}

export function openReader(document: Document, options: SkillOptions, reporter: Reporter): Reader {
  const root = rootOf(document.source)
  const reader = new Reader(root, detectDialect(root), new References(document), reporter)
  reader.allowsBrokenRefs = options.allowBrokenRefs ?? false
  reader.checkKeys(root, ROOT_KEYS)
  return reader
}

/** Normalises a document of any version. Only the operations that the options keep are read in full. */
export function readApi(listed: Operation[], reader: Reader, options: DocumentOptions): Toolset {
  const { root } = reader
  const all = listed.map(({ endpoint }) => endpoint)
  const { kept, excluded } = selectTools(all, options, reader.reporter)
  // The readers below fill in these copies.
  const operations = listed
    .filter(({ endpoint }) => kept.has(endpoint))
    .map((operation) => ({ ...operation, endpoint: { ...operation.endpoint } }))
  reportChangedIds(operations, reader.reporter)
  const endpoints = operations.map(({ endpoint }) => endpoint)
  if (endpoints.length === 0)
    reader.warn('no-operations', 'There is no operation to make a tool of.', at(root, 'paths'))

  const schemas = new SchemaStore(reader)
  if (options.allExamples) schemas.exampleLimit = Infinity
  schemas.keepsOrigins = options.keepsOrigins ?? false
  const base_url = options.baseUrl ?? readBaseUrl(reader)
  const security_schemes = readSecuritySchemes(reader)
  const commonSecurity = readSecurity(root, security_schemes, reader)
  for (const operation of operations) {
    const { endpoint, node } = operation
    if (options.keepsOrigins) withOrigin(endpoint, node, reader)
    readRequest(operation, schemas)
    relaxCredentialParameters(endpoint.params, security_schemes)
    const server = options.baseUrl === undefined && readOwnServer(operation, base_url, reader)
    const foreign = server && readForeignSecurity(node, security_schemes, reader)
    const security = foreign || (readSecurity(node, security_schemes, reader) ?? commonSecurity)
    Object.assign(endpoint, server && { server }, security && { security })
  }

  shareParameters(endpoints)
  applyDiscriminators(schemas)

  // Requests were read first, so what is still to convert serves only replies.
  schemas.isForRequests = false
  schemas.exampleLimit = replyExampleLimit(operations.length, options)
  const hints = new Map<string, RelatesHint>()
  for (const { endpoint, node } of operations) {
    const responses = listResponses(node, reader)
    endpoint.responses = readResponses(node, responses, schemas)
    Object.assign(endpoint, readFormats(endpoint, node, responses, reader))
    hints.set(endpoint.id, readHint(node, responses, reader))
  }

  applyDiscriminators(schemas)
  const named = finishSchemas(schemas, schemasOf(endpoints))
  for (const endpoint of endpoints) endpoint.request_body = withPartialPatch(endpoint.request_body, named)
  checkUnreachedReferences(reader, schemas)
  return {
    ...NO_TOOLS,
    ...readInfo(reader),
    defaultTitle: 'API',
    base_url,
    domains: readDomains(endpoints, reader),
    tools: endpoints.map(withSignature),
    schemas: named,
    security_schemes,
    hints,
    rules: readRules(operations, reader),
    excluded,
  }
}

function readRequest(operation: Operation, schemas: SchemaStore): void {
  const { endpoint, node } = operation
  const declared = declaredParameters(operation, schemas.reader)
  Object.assign(endpoint, readParameters(operation, declared, schemas))
  endpoint.request_body =
    readRequestBody(at(node, 'requestBody'), declared, schemas) ?? readSwaggerBody(node, declared, schemas)
  moveFilesToBody(endpoint, node, schemas)
  applyQueryStyle(endpoint, node, schemas)
}

function readRules(operations: Operation[], reader: Reader): Toolset['rules'] {
  const rules = new Map<string, DocumentRules>()
  const misplaced = [at(reader.root, 'x-agent'), ...operations.map(({ pathItem }) => pathItem.get('x-agent'))]
  for (const node of new Set(misplaced)) {
    if (node?.value !== undefined) reader.warnAtKey('misplaced-rule', '"x-agent" counts only on an operation.', node)
  }
  for (const { endpoint, node } of operations) {
    const written = reader.follow(at(node, 'x-agent'))
    if (written.value != null) rules.set(endpoint.id, { value: written.value, where: whereOf(written) })
  }
  return rules
}

function readHint(operation: DocNode, responses: ListedResponse[], reader: Reader): RelatesHint {
  const links = successesOf(responses)
    .flatMap(({ node }) => reader.entries(at(node, 'links')))
    .map((link) => [link.key, reader.object(link, 'warn').value])
  return {
    where: whereOf(operation),
    links: Object.fromEntries(links.filter(([, link]) => link)),
    xRelates: reader.follow(at(operation, 'x-relates')).value,
  }
}

function schemasOf(endpoints: Endpoint[]): Set<Schema> {
  const schemas = new Set<Schema>()
  for (const { params, request_body, responses } of endpoints) {
    const parts = [...params, request_body, ...(request_body?.alternatives ?? []), ...responses]
    for (const part of parts) if (part?.schema) schemas.add(part.schema)
  }
  return schemas
}
