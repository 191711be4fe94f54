import { createConfig, lintDocument, type NormalizedProblem } from '@redocly/openapi-core'
import { descend, rootOf } from '../load/doc-node.js'
import type { Document } from '../load/document.js'
import type { Reporter } from '../problems/problem.js'
import type { RedoclyApi } from './apis.js'
import { copyForRedocly } from './copies.js'
import { locateProblem, reportProblem } from './resolver.js'

/** For a project with no rules of its own: what makes a document wrong, and nothing of style. */
const DEFAULT_RULES = {
  struct: 'error',
  'no-identical-paths': 'warn',
  'no-enum-type-mismatch': 'warn',
  'no-schema-type-mismatch': 'warn',
  'no-required-schema-properties-undefined': 'warn',
  'no-undefined-server-variable': 'warn',
  'operation-operationId': 'warn',
  'operation-operationId-unique': 'warn',
  'operation-parameters-unique': 'warn',
} as const

/** Runs Redocly's rules on the document as it is written, as `redocly lint` does. */
export async function lintWithRedocly(
  document: Document,
  api: RedoclyApi | undefined,
  reporter: Reporter,
): Promise<void> {
  const { config, settings } = api ?? {}
  const own = settings && Object.values(settings.rules).some((rules) => Object.keys(rules).length > 0) && settings
  const rules = own || (await createConfig({ rules: DEFAULT_RULES }, { ignore: settings?.ignore }))
  // Our loader reports broken references, and follows some that Redocly cannot.
  rules.skipRules(['no-unresolved-refs'])
  const { resolver, root } = await copyForRedocly(document, (ref) => ref)
  const problems = await lintDocument({ document: await root(), config: rules, externalRefResolver: resolver }).catch(
    (error) => Promise.reject(config?.explain(error) ?? error),
  )
  for (const problem of problems) {
    if (!problem.ignored && !isCookieStyle(problem, document)) reportProblem(problem, reporter)
  }
}

/** OpenAPI 3.2 has `style: cookie`, which Redocly 2.76 refuses. */
function isCookieStyle(problem: NormalizedProblem, { files }: Document): boolean {
  const where = problem.ruleId === 'struct' ? locateProblem(problem) : undefined
  const source = where?.pointer.at(-1) === 'style' && files.sources().find(({ file }) => file === where.file)
  return !!source && descend(rootOf(source), where.pointer).value === 'cookie'
}
