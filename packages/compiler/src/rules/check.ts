// What is wrong with a statement, once it has been offered to every tool.

import { ANY_DEPTH, BODY_ARG, type Endpoint, type Schemas } from '@x-cli/ir'
import { didYouMean, nearest } from '@x-cli/util'
import type { Reporter } from '../problems/problem.js'
import { fieldPaths, stepsIn } from './find-argument.js'
import { checkPaging } from './paging.js'
import { fieldNames } from './replies.js'
import { type FieldUse, nameOf, placeOfField, type Statement } from './statement.js'
import { checkSuccess } from './success.js'

const SUGGESTED_DEPTH = 3
/** Suggestions come from this many of the operations that a pattern matches. */
const MAX_SEARCHED = 300

/** A field that no operation has was renamed or mistyped, and its rule would protect nothing. */
export function checkFields(statement: Statement, reporter: Reporter): void {
  const { key, matched } = statement
  checkPaging(statement, reporter)
  checkSuccess(statement, reporter)
  for (const use of statement.fields.values()) {
    const { rule, field, found, undescribed } = use
    if (found > 0 || (statement.isExact && undescribed === matched.length)) continue
    const part = rule === 'fixed' || rule === 'hide' ? 'argument' : 'reply field'
    const [first] = matched
    const subject =
      first && matched.length === 1 ? `${nameOf(first.endpoint)} has no` : `No operation that "${key}" matches has the`
    const message = `In "${rule}": ${subject} ${part} "${field}".${adviceOn(use, statement)}`
    reporter.error('unknown-field', message, placeOfField(statement, rule, field))
  }
}

function adviceOn({ rule, field, undescribed }: FieldUse, { matched }: Statement): string {
  const isArgument = rule === 'fixed' || rule === 'hide'
  const steps = stepsIn(field)
  if (isArgument && field.includes('*')) return ' Write its whole path, as in "body.items.price".'
  const candidatesOf = ({ endpoint, schemas }: { endpoint: Endpoint; schemas: Schemas }): string[] => {
    const replies = endpoint.responses.flatMap(({ schema }) => schema ?? [])
    if (isArgument) {
      const paths = fieldPaths(endpoint.input, schemas, SUGGESTED_DEPTH).filter((path) => path !== BODY_ARG)
      return [...endpoint.params.map(({ name }) => name), ...paths]
    }
    if (steps[0] === ANY_DEPTH) return [...fieldNames(replies, schemas)].map((name) => `${ANY_DEPTH}.${name}`)
    return replies.flatMap((schema) => fieldPaths(schema, schemas, SUGGESTED_DEPTH))
  }
  const candidates = [...new Set(matched.slice(0, MAX_SEARCHED).flatMap(candidatesOf))]
  const lastOf = (path: string): string => path.slice(path.lastIndexOf('.') + 1)
  const last = nearest(lastOf(field), candidates.map(lastOf))
  const alike = candidates.filter((path) => lastOf(path) === last)
  const advice = didYouMean(field, alike) || (alike[0] ? ` Did you mean "${alike[0]}"?` : '')
  return advice || (undescribed > 0 ? ' Where the document does not describe a reply, name the operation itself.' : '')
}
