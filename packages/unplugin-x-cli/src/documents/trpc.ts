import { valueAt } from '@x-cli/util'
import { reportGaps } from './gaps.js'

export const ANNOTATE_PROCEDURE =
  "Give each procedure .meta({ openapi: { method: 'GET', path: '/its/path', summary: 'What it does' } }) and a Zod " +
  '.output(). To leave one out, add enabled: false there.'

/** Names the procedures that trpc-to-openapi passed over, which it does in silence. */
export function checkProcedures<Document extends object>(
  document: Document,
  router: { _def: { procedures: object; lazy?: object } },
): Document {
  const missing = Object.entries(router._def.procedures)
    .filter(([, { _def }]) => _def.type !== 'subscription' && !valueAt(_def, ['meta', 'openapi']))
    .map(([name]) => name)
  const lazy = Object.keys(router._def.lazy ?? {}).map(
    (name) => `${name}.* (a lazy router, which must be imported plainly)`,
  )
  return reportGaps(
    document,
    'These procedures have no OpenAPI route, so no tool',
    [...missing, ...lazy],
    ANNOTATE_PROCEDURE,
  )
}
