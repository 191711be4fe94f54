// What is wrong with a statement, once it has been offered to every tool.

import { ANY_DEPTH, BODY_ARG, type Endpoint, type Schemas, splitRulePath } from '@x-cli/ir'
import { didYouMean, listFirst, nearest } from '@x-cli/util'
import type { Reporter } from '../problems/problem.js'
import { isOfApi } from '../toolset.js'
import { fieldPaths } from './find-argument.js'
import { checkPaging } from './paging.js'
import { fieldNames } from './replies.js'
import { type FieldUse, nameOf, placeOfField, type Statement, useOf } from './statement.js'
import { checkSuccess } from './success.js'

const SUGGESTED_DEPTH = 3
const MAX_NAMED = 20
/** Suggestions come from this many of the operations that a pattern matches. */
const MAX_SEARCHED = 300

/** A field that no operation has was renamed or mistyped, and its rule would protect nothing. */
export function checkFields(statement: Statement, reporter: Reporter): void {
  const { key, matched, others } = statement
  checkPaging(statement, reporter)
  checkSuccess(statement, reporter)
  checkUnbound(statement, reporter)
  for (const use of statement.fields.values()) {
    const { rule, field, found, undescribed, hasOwnPlace, doubt } = use
    // A name that is found only in nested fields can mean nothing else.
    if (doubt && hasOwnPlace) reporter.error('invalid-rule', doubt, placeOfField(statement, rule, field))
    if (found > 0 || (statement.isExact && undescribed === matched.length + others.length)) continue
    const part = rule === 'fixed' || rule === 'hide' ? 'argument' : 'reply field'
    const [first, second] = [...matched.map(({ endpoint }) => endpoint), ...others]
    const subject = first && !second ? `${nameOf(first)} has no` : `No operation that "${key}" matches has the`
    const message = `In "${rule}": ${subject} ${part} "${field}".${adviceOn(use, statement)}`
    // Most MCP tools describe no result, and their owner cannot add a schema, so the field may well be there.
    const mayExist = rule === 'mask' && others.some((tool) => isOfApi(tool) && !tool.output)
    reporter[mayExist ? 'warn' : 'error']('unknown-field', message, placeOfField(statement, rule, field))
  }
}

/** A write that carries no tenant may reach any. */
function checkUnbound(statement: Statement, reporter: Reporter): void {
  for (const [field, tools] of statement.unbound) {
    if (useOf(statement, 'fixed', field).found === 0) continue
    const names = tools.map((tool) => (tool.api ? `${tool.api}.` : '') + nameOf(tool))
    const message =
      `"${statement.key}" fixes "${field}", but not every call of these writes would carry it: ${listFirst(names, MAX_NAMED)}. ` +
      `Under a tool's own name, fix the argument that stands for it, or exempt the tool: ${JSON.stringify(names[0])}: { fixed: {} }. ` +
      'Or exclude it, narrow the pattern, or say "readOnly: true" if it only reads.'
    reporter.error('unbound-write', message, placeOfField(statement, 'fixed', field))
  }
}

function adviceOn({ rule, field, undescribed }: FieldUse, { matched, others }: Statement): string {
  const isArgument = rule === 'fixed' || rule === 'hide'
  const steps = splitRulePath(field)
  if (isArgument && field.replace('**.', '').includes('*')) return ' Write its whole path, as in "body.items.price".'
  const candidatesOf = ({ endpoint, schemas }: { endpoint: Endpoint; schemas: Schemas }): string[] => {
    const replies = endpoint.responses.flatMap(({ schema }) => schema ?? [])
    if (isArgument) {
      const paths = fieldPaths(endpoint.input, schemas, SUGGESTED_DEPTH).filter((path) => path !== BODY_ARG)
      return [...endpoint.params.map(({ name }) => name), ...paths]
    }
    if (steps[0] === ANY_DEPTH) return [...fieldNames(replies, schemas)].map((name) => `${ANY_DEPTH}.${name}`)
    return replies.flatMap((schema) => fieldPaths(schema, schemas, SUGGESTED_DEPTH))
  }
  const inputs = isArgument ? others.flatMap(({ input }) => Object.keys(input.properties)) : []
  const candidates = [...new Set([...matched.slice(0, MAX_SEARCHED).flatMap(candidatesOf), ...inputs])]
  const lastOf = (path: string): string => path.slice(path.lastIndexOf('.') + 1)
  const last = nearest(lastOf(field), candidates.map(lastOf))
  const alike = candidates.filter((path) => lastOf(path) === last)
  const advice = didYouMean(field, alike) || (alike[0] ? ` Did you mean "${alike[0]}"?` : '')
  return advice || (undescribed > 0 ? ' Where the document does not describe a reply, name the operation itself.' : '')
}
