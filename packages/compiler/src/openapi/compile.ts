import { InputError } from '@x-cli/util'
import { rootOf } from '../load/doc-node.js'
import { type Document, openDocument } from '../load/document.js'
import { type Project, readSources } from '../load/inputs.js'
import { References } from '../load/references.js'
import { checkRepeatedKeys } from '../load/repeated-keys.js'
import type { SkillOptions } from '../options.js'
import { heldReporter } from '../problems/held.js'
import { type Reporter, reportFailure, SourceError, type Where } from '../problems/problem.js'
import { type Api, readApi } from './api.js'

/** Loads and normalises a document. Undefined if it cannot be read at all. */
export async function compileDocument(
  openapi: string,
  options: SkillOptions,
  project: Project,
): Promise<Api | undefined> {
  const { reporter } = project
  try {
    const overlays = await readSources(options.overlays, project)
    const opened = await openDocument(openapi, options.allowRemoteRefs ?? false, project)
    if (overlays.length === 0) return await normalise(opened, options, reporter)
    const { applyOverlays } = await import('../load/overlays.js')
    return await normalise(await applyOverlays(opened, overlays, reporter), options, reporter)
  } catch (error) {
    if (error instanceof InputError && !(error instanceof SourceError)) reporter.error('bad-option', error.message)
    else reportFailure(error, reporter)
    return undefined
  }
}

/** A walk that lacked a file is made again, and only the last one's reports count. */
async function normalise(document: Document, options: SkillOptions, reporter: Reporter): Promise<Api> {
  const held = heldReporter()
  const api = readApi(rootOf(document.source), new References(document), options, held)
  if (await document.files.catchUp()) return normalise(document, options, reporter)

  for (const source of document.files.sources()) await checkRepeatedKeys(source, reporter)
  const { originOf = (where: Where): Where => where } = document
  held.passTo(reporter, originOf)
  for (const part of [...api.hints.values(), ...api.rules.values()]) part.where = originOf(part.where)
  return api
}
