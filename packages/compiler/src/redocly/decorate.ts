// Runs decorators and preprocessors, so that a build reads what `redocly bundle` would write.
import path from 'node:path'
import { bundle, detectSpec } from '@redocly/openapi-core'
import { checkBounds } from '../load/bounds.js'
import { at, rootOf, whereOf } from '../load/doc-node.js'
import type { Document } from '../load/document.js'
import { isUrl } from '../load/file-kinds.js'
import type { Project } from '../load/inputs.js'
import { fragmentTo, rebasedRef } from '../load/join.js'
import { MAX_DOCUMENT_CHARACTERS } from '../load/limits.js'
import { markUnrepeatable } from '../load/observe.js'
import { percentDecoded } from '../load/pointer.js'
import { isFound, References } from '../load/references.js'
import type { Where } from '../problems/problem.js'
import type { RedoclyApi } from './apis.js'
import { checkDecorators } from './check-decorators.js'
import { copyForRedocly } from './copies.js'
import { locateProblem, reportProblem } from './resolver.js'

/** The decorators that read nothing but the document and their settings. */
const SELF_CONTAINED = ['filter-in', 'filter-out', 'info-override', 'remove-unused-components', 'remove-x-internal']

/** `document` has been joined, so that its components keep their names. Throws a SourceError. */
export async function decorate(document: Document, api: RedoclyApi, project: Project): Promise<Document> {
  const { config, settings } = api
  const { file } = document.source
  const ownAddress = isUrl(file) ? file : encodeURIComponent(path.basename(file))
  // Redocly knows nothing of `$id` or `$self`, and would leave the target of such a reference undecorated. So each
  // reference is written as the place of its target, as seen from the root file.
  const { resolver, originals, root } = await copyForRedocly(document, (ref, node, target) => {
    if (!target) return rebasedRef(ref, node.source.file, file)
    const address = node.source.file !== file && target.source.file === file ? ownAddress : ''
    return address + rebasedRef(fragmentTo(target), target.source.file, file)
  })
  const resolveAddress = resolver.resolveExternalRef.bind(resolver)
  resolver.resolveExternalRef = (base, ref) =>
    base === null || isUrl(ref) ? ref : resolveAddress(file, percentDecoded(ref))

  const doc = await root()
  const decorators = checkDecorators(api, detectSpec(doc.parsed), document.files.sources())
  // Several decorators take their text from files.
  for (const [, read = ''] of JSON.stringify(decorators).matchAll(/"([^"]+\.(?:md|txt|json|ya?ml))"/gi)) {
    if (!isUrl(read)) project.inputs.files.add(config.resolvePath(read))
  }
  const names = decorators.map(([name]) => name)
  if (!names.every((name) => SELF_CONTAINED.includes(name))) markUnrepeatable()
  const { problems } = await bundle({ doc, config: settings, externalRefResolver: resolver }).catch((error) =>
    Promise.reject(config.explain(error, names)),
  )
  const { originOf: beforeJoin = (where: Where): Where => where } = document
  // The bundler's own problems are broken references, which are reported when the document is read.
  for (const problem of problems.filter(({ ruleId }) => ruleId !== 'bundler')) {
    const where = locateProblem(problem)
    reportProblem(problem, project.reporter, where && beforeJoin(where))
  }

  checkBounds(doc.parsed, config.file, MAX_DOCUMENT_CHARACTERS)
  // A plugin may leave values that are no JSON, and a filter leaves holes in lists.
  const source = { ...document.source, data: JSON.parse(JSON.stringify(doc.parsed)) }
  document.files.set(file, source)
  const references = new References(document)

  /** Decorators move and remove values, so a place is traced through the objects themselves. */
  function originOf(where: Where): Where {
    if (where.file !== file) return where
    let [decorated, original] = [rootOf({ ...source, data: doc.parsed }), rootOf(document.source)]
    for (const key of where.pointer) {
      decorated = at(decorated, key)
      const reached = originals.get(decorated.value as object) ?? references.reach(at(original, key))
      original = isFound(reached) ? reached : at(original, key)
    }
    return beforeJoin({ ...where, ...whereOf(original) })
  }
  return { source, files: document.files, allowRemote: document.allowRemote, originOf }
}
