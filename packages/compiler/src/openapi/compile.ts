import { InputError } from '@x-cli/ir/errors'
import { openDocument } from '../load/document.js'
import type { Project } from '../load/inputs.js'
import { References } from '../load/references.js'
import { rootOf } from '../load/spot.js'
import type { SkillOptions } from '../options.js'
import { type Reporter, reportFailure, SourceError } from '../problems/problem.js'
import { type Api, readApi } from './api.js'

/** Loads and normalises a document. Undefined if it cannot be read at all. */
export async function compileDocument(
  openapi: string,
  options: SkillOptions,
  project: Project,
): Promise<Api | undefined> {
  try {
    const { source, files } = await openDocument(openapi, project)
    for (;;) {
      const held = holdReports(project.reporter)
      const references = new References(files, { allowRemote: options.allowRemoteRefs ?? false })
      const api = readApi(rootOf(source), references, options, held)
      if (await files.catchUp()) continue
      held.release()
      return api
    }
  } catch (error) {
    if (error instanceof InputError && !(error instanceof SourceError))
      project.reporter.error('bad-option', error.message)
    else reportFailure(error, project.reporter)
    return undefined
  }
}

/** A walk that lacked a file is made again, and what it reported must not count. */
function holdReports(reporter: Reporter): Reporter & { release(): void } {
  const held: [keyof Reporter, Parameters<Reporter['error']>][] = []
  return {
    error: (...report) => held.push(['error', report]),
    warn: (...report) => held.push(['warn', report]),
    release() {
      for (const [severity, report] of held) reporter[severity](...report)
    },
  }
}
