import { type Endpoint, pagingFaults, type Rules, type Schemas } from '@x-cli/ir'
import type { Reporter } from '../problems/problem.js'
import { nameOf, type Statement } from './statement.js'

/** The last rule that fits: under a pattern, one applies to the operations that have the fields it names. */
export const pagingRule = (endpoint: Endpoint, statements: Statement[], schemas: Schemas): Rules['paging'] =>
  statements
    .map(({ rules }) => rules.paging)
    .findLast((rule) => rule === false || (rule && pagingFaults(rule, endpoint, schemas).length === 0))

/** A rule that fits no operation names a field that was renamed or mistyped. */
export function checkPaging({ rules: { paging }, matched, place }: Statement, reporter: Reporter): void {
  if (!paging) return
  const [closest] = matched
    .map(({ endpoint, schemas }) => ({ endpoint, faults: pagingFaults(paging, endpoint, schemas) }))
    .sort((a, b) => a.faults.length - b.faults.length)
  if (!closest) return
  for (const fault of closest.faults)
    reporter.error('unknown-field', `For ${nameOf(closest.endpoint)}, ${fault}`, place('paging'))
}
