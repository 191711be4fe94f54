// GraphQL over HTTP: the body of a request, and the value or the failure in a reply.
import type { GraphqlRequest, RequestParts } from '@x-cli/ir'
import { isFilled } from './failure-report.js'
import { stringifyJson } from './json.js'
import { type Expectation, findFault, type JudgedReply, type Unwrapped } from './judge.js'
import { fieldOf, isFields } from './values.js'

/** `writeSelection` gives these to the fields that several members of a union have. */
const MEMBER_ALIAS = /^xcli\d+_/
/** Shopify's `userErrors` and `customerUserErrors`, and the `errors` of GitLab and Saleor. */
export const USER_ERRORS = /^errors?$|user_?errors?$/i

/** The query's text holds only the schema's names. Every value travels as a variable. */
export function writeGraphql(operation: GraphqlRequest, selection: string, parts: RequestParts): RequestParts {
  const { type, name, types, document } = operation
  const { variables = {}, ...rest } = parts
  if (document) return { ...rest, body: { query: document, operationName: name, variables } }
  const given = Object.entries(types ?? {}).filter(([key]) => fieldOf(variables, key) !== undefined)
  const list = (write: (entry: [string, string]) => string): string =>
    given.length > 0 ? `(${given.map(write).join(', ')})` : ''
  const [declared, passed] = [list(([key, of]) => `$${key}: ${of}`), list(([key]) => `${key}: $${key}`)]
  return { ...rest, body: { query: `${type} ${name}${declared} { ${name}${passed}${selection} }`, variables } }
}

/** A success gives the field's value, or all the data of a named operation. A failure gives `{errors, data}`. */
export function readGraphql(operation: GraphqlRequest, reply: JudgedReply, expected: Expectation): Unwrapped {
  const { type, name, document, blanks = {} } = operation
  const { body } = reply
  if (reply.status >= 300) return { body }
  const data = isFields(body) ? removeAliases(body.data) : undefined
  const value = document ? data : isFields(data) ? fieldOf(data, name) : undefined
  const results = isFields(data) ? Object.values(data) : []
  const errors = isFields(body) ? [body.errors ?? []].flat() : []
  if (errors.length > 0) {
    const isInDoubt = expected.isWrite && (results.some((result) => result !== null) || errors.some(mayFollowWrite))
    return { body: { errors, data: value ?? null }, fault: 'OPERATION_FAILED', isInDoubt }
  }
  if (!isFields(data) || value === undefined)
    return { body: typeof body === 'string' ? body : stringifyJson(body), fault: 'UNEXPECTED_REPLY' }
  if (expected.success !== undefined)
    return { body: value, fault: findFault({ ...reply, body: value }, { ...expected, form: undefined }) }
  const refusals = (type === 'mutation' ? results : []).flatMap((result) => {
    const isReported = findFault({ ...reply, body: result }, expected) === 'OPERATION_FAILED'
    const listed = listUserErrors(result)
    return listed.length > 0 ? [listed] : isReported ? [[result]] : []
  })
  const blank = Object.entries(blanks).find(([key, none]) => fieldOf(data, key) === none)
  if (refusals.length === 0 && !blank) return { body: value }
  if (refusals.length === 0 && blank) {
    const message = `${blank[0]} gave ${blank[1]}, so nothing shows that it was done. If that is its success, give it the rule success: false`
    return { body: { errors: [{ message }], data: value }, fault: 'OPERATION_FAILED', isInDoubt: true }
  }
  // Of an operation's several mutations, the others have been made.
  const isInDoubt = refusals.length < results.length
  return { body: { errors: refusals.flat(), data: value }, fault: 'OPERATION_FAILED', isInDoubt }
}

/** An error below the mutation's own field arose while its result was read, and a crash may come after a commit. */
const mayFollowWrite = (error: unknown): boolean =>
  isFields(error) &&
  ((Array.isArray(error.path) && error.path.length > 1) ||
    (isFields(error.extensions) && /^INTERNAL/.test(String(error.extensions.code))))

function listUserErrors(payload: unknown): unknown[] {
  if (!isFields(payload)) return []
  if (/Error$/.test(String(payload.__typename)) && !('id' in payload)) return [payload]
  // The `errors` of a record, such as an import, are its data.
  const isReport = (name: string): boolean => USER_ERRORS.test(name) && !(name.startsWith('error') && 'id' in payload)
  return Object.entries(payload).flatMap(([name, value]) => (isReport(name) && isFilled(value) ? value : []))
}

function removeAliases(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(removeAliases)
  if (!isFields(value) || value instanceof Number) return value
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key.replace(MEMBER_ALIAS, ''), removeAliases(inner)]),
  )
}
