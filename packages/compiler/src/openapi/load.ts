import { rootOf } from '../load/doc-node.js'
import { type Document, openDocument } from '../load/document.js'
import { type Project, readSources } from '../load/inputs.js'
import type { SkillOptions } from '../options.js'
import { findRedoclyFile } from '../redocly/find.js'
import { detectDialect } from './info.js'

/** The document after its overlays and then its decorators, as in `redocly bundle`. Throws a SourceError. */
export async function loadDocument(options: SkillOptions, project: Project): Promise<Document> {
  const { root, inputs, reporter } = project
  const openapi = options.openapi as string
  const file = findRedoclyFile(options, root, inputs.files)
  const api = file ? await (await import('../redocly/apis.js')).openApi(file, openapi, options, project) : undefined
  const overlays = [...(await readSources(api?.overlays, project)), ...(await readSources(options.overlays, project))]
  const written = await openDocument(api?.openapi ?? openapi, options.allowRemoteRefs ?? false, project)
  // This throws a clearer error than Redocly would.
  if (options.lint || api?.isDecorated) detectDialect(rootOf(written.source))
  if (options.lint) await (await import('../redocly/lint.js')).lintWithRedocly(written, api, reporter)
  if (overlays.length === 0 && !api?.isDecorated) return written
  const joined = await (await import('../load/overlays.js')).applyOverlays(written, overlays, reporter)
  return api?.isDecorated ? (await import('../redocly/decorate.js')).decorate(joined, api, project) : joined
}
