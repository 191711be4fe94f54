import type { Condition, Endpoint, Reference, Rules, Schemas } from '@x-cli/ir'
import { conditionReferences, followPath, successResponse } from '@x-cli/ir'
import { findValueFault, followReference } from '../authored/condition.js'
import type { Reporter } from '../problems/problem.js'
import { readCondition } from './condition.js'
import { nameOf, type Statement } from './statement.js'

const listBodyFields = (condition: Condition): Reference[] =>
  conditionReferences(condition).filter(({ path }) => path[1] === 'body' && path.length > 2)

/** The last rule that is stated. One that reads a field which the reply lacks would fail every call, so it is an error. */
export function successRule(
  endpoint: Endpoint,
  statements: Statement[],
  schemas: Schemas,
  reporter: Reporter,
): Rules['success'] {
  const statement = statements.findLast(({ rules }) => rules.success !== undefined)
  const text = statement?.rules.success
  if (!statement || typeof text !== 'string') return text as false | undefined
  const condition = readSuccess(text)
  if (typeof condition === 'string') return undefined
  const fields = listBodyFields(condition)
  // A pattern also matches downloads and exports, which have no fields.
  if (fields.length > 0 && !statement.isExact && !/json|\*/i.test(successResponse(endpoint)?.content_type ?? 'json'))
    return undefined
  for (const { text: reference, path } of fields.filter(({ optional }) => !optional)) {
    const keys = path.slice(2).map((key) => (/^\d+$/.test(key) ? '*' : key))
    const followed = followPath(keys.join('.'), endpoint.output ?? {}, schemas)
    if (!('fault' in followed)) continue
    const remedy =
      'If the document leaves the field out, end the reference with "?". Or give this operation success: false.'
    const message = `"success" reads ${reference}, but in the reply of ${nameOf(endpoint)} ${followed.fault} ${remedy}`
    reporter.error('unknown-field', message, statement.place('success'))
  }
  const response = { properties: { status: {}, headers: {}, body: endpoint.output ?? {} } }
  const fault = findValueFault(condition, (reference) => followReference(reference, { response }, schemas), schemas)
  if (fault) reporter.error('invalid-rule', `In "success" of ${nameOf(endpoint)}: ${fault}`, statement.place('success'))
  return { text, condition }
}

export function checkSuccess({ rules: { success }, place }: Statement, reporter: Reporter): void {
  const fault = typeof success === 'string' && readSuccess(success)
  if (typeof fault === 'string') reporter.error('invalid-rule', `In "success": ${fault}`, place('success'))
}

const readSuccess = (text: string): Condition | string =>
  readCondition(
    text,
    ([root]) => root === 'response',
    'It must read $response.body, $response.headers or $statusCode, and nothing else.',
  )
