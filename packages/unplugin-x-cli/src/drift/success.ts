// The `success` rule for an API that reports its failures under a 2xx.
import { type Endpoint, type Ir, shapeOf } from '@x-cli/ir'
import type { Outcome } from '@x-cli/runtime'
import { isRecord, valueAt } from '@x-cli/util'
import { deriveReplyFacts, findFieldRole, SUCCESS_CODE } from '@x-cli/wire'
import { isSuccess } from './crawl.js'

/** A body that reports a failure, or that may. */
export const reportsFailure = ({ fault, body }: Outcome): boolean => fault !== undefined && isRecord(body)

export function isSuccessStated(endpoint: Endpoint, ir: Ir): boolean {
  const { refusals, codes } = deriveReplyFacts(endpoint, ir.schemas) ?? {}
  return endpoint.rules?.success !== undefined || Boolean(refusals ?? codes)
}

/** The condition that tells the failures from the successes in `all`, if this operation's replies have its field. */
export function findSuccessRule(endpoint: Endpoint, replies: Outcome[], all: Outcome[], ir: Ir): string | undefined {
  const failures = [...replies, ...all].filter(reportsFailure)
  const { own = [] } = deriveReplyFacts(endpoint, ir.schemas) ?? {}
  const fields = new Set(failures.flatMap(({ body }) => Object.keys(Object(body))))
  const rules = [...fields].flatMap((field) => {
    const role = findFieldRole(field)
    if (!/^\w+$/.test(field) || own.includes(field) || !/^(flag|errorCode|code|status|error)$/.test(role ?? ''))
      return []
    const read = ({ body }: Outcome): unknown => valueAt(body, [field])
    // Only a word that APIs at large use for success is written, since any other value may be data.
    const seen = [...replies, ...all]
      .filter(isSuccess)
      .map(read)
      .find((value) => SUCCESS_CODE.test(String(value)))
    const expected = role === 'error' ? null : (seen ?? (role === 'flag' ? true : role === 'errorCode' ? 0 : undefined))
    const holds = (reply: Outcome): boolean => (read(reply) ?? null) === expected
    const judged = replies.filter(({ status }) => status < 300)
    const isNeeded = role !== 'error' || judged.some(reportsFailure)
    if (expected === undefined || !isNeeded || !judged.every((reply) => holds(reply) === isSuccess(reply))) return []
    const isDeclared = shapeOf(endpoint.output ?? {}, ir.schemas).properties.has(field) && expected !== null
    const text = `$response.body#/${field}${isDeclared ? '' : '?'} == ${typeof expected === 'string' ? `'${expected}'` : expected}`
    return judged.length > 0 ? [{ text, isWeak: role === 'error' }] : []
  })
  return (rules.find(({ isWeak }) => !isWeak) ?? rules[0])?.text
}
