import type { Endpoint } from '@x-cli/ir'
import { rootOf } from '../load/doc-node.js'
import { type Document, openDocument } from '../load/document.js'
import { type Project, readSources } from '../load/inputs.js'
import { checkRepeatedKeys } from '../load/repeated-keys.js'
import type { SkillOptions } from '../options.js'
import { heldReporter } from '../problems/held.js'
import type { Reporter, Where } from '../problems/problem.js'
import { findRedoclyFile } from '../redocly/find.js'
import type { Outline, Toolset } from '../toolset.js'
import { type DocumentOptions, openReader, readApi } from './api.js'
import { separateIds } from './ids.js'
import { detectDialect } from './info.js'
import { listOperations, type Operation } from './operations.js'
import type { Reader } from './reader.js'

/** One pass over a document, with the reports that it made. */
interface Walk<Result> {
  result: Result
  reader: Reader
  held: ReturnType<typeof heldReporter>
}

/** Loads a document and lists its operations. */
export async function outlineDocument(options: SkillOptions, project: Project): Promise<Outline<Endpoint>> {
  const document = await loadDocument(options, project)
  const listing = await walk(document, options, (reader) => separateIds(listOperations(reader)))
  return {
    tools: listing.result.map(({ endpoint }) => endpoint),
    complete: (named) => normalise(document, listing, named, options, project.reporter),
  }
}

async function normalise(
  document: Document,
  listing: Walk<Operation[]>,
  named: ReadonlyMap<Endpoint, Endpoint>,
  options: SkillOptions,
  reporter: Reporter,
): Promise<Toolset> {
  const operations = listing.result.map((each) => ({ ...each, endpoint: named.get(each.endpoint) ?? each.endpoint }))
  const { result: api, held } = await walk(document, options, (reader) => {
    for (const reported of listing.reader.broken) reader.broken.add(reported)
    return readApi(operations, reader, options)
  })
  for (const source of document.files.sources()) checkRepeatedKeys(source, reporter)
  const { originOf = (where: Where): Where => where } = document
  for (const reports of [listing.held, held]) reports.passTo(reporter, originOf)
  for (const part of [...api.hints.values(), ...api.rules.values()]) part.where = originOf(part.where)
  return api
}

/** A walk that lacked a file is made again, and only the last one's reports count. */
async function walk<Result>(
  document: Document,
  options: SkillOptions,
  read: (reader: Reader) => Result,
): Promise<Walk<Result>> {
  const held = heldReporter()
  const reader = openReader(document, options, held)
  const result = read(reader)
  return (await document.files.catchUp()) ? walk(document, options, read) : { result, reader, held }
}

/** The document after its overlays and then its decorators, as in `redocly bundle`. Throws a SourceError. */
async function loadDocument(options: DocumentOptions, project: Project): Promise<Document> {
  const { root, inputs, reporter } = project
  const openapi = options.openapi as string
  const file = findRedoclyFile(options, root, inputs.files)
  const api = file ? await (await import('../redocly/apis.js')).openApi(file, openapi, options, project) : undefined
  const isDecorated = api && (await import('../redocly/check-decorators.js')).hasDecorators(api.settings)
  const overlays = [...(await readSources(api?.overlays, project)), ...(await readSources(options.overlays, project))]
  const written = await openDocument(api?.openapi ?? openapi, options.allowRemoteRefs ?? false, project)
  // This throws a clearer error than Redocly would.
  if (options.lint || isDecorated) detectDialect(rootOf(written.source))
  if (options.lint) await (await import('../redocly/lint.js')).lintWithRedocly(written, api, reporter)
  if (overlays.length === 0 && !isDecorated && !options.keepsOrigins) return written
  const joined = await (await import('../load/overlays.js')).applyOverlays(written, overlays, reporter)
  return isDecorated ? (await import('../redocly/decorate.js')).decorate(joined, api, project) : joined
}
