// The one judge of a reply, for the runtime and the typed client.
import type { ReplyFacts, ReplyFault, ReplyForm, Verdict } from '@x-cli/ir'
import { reportsFailure } from './failure-report.js'
import { essenceOf } from './media-type.js'
import { bodyKind } from './reply.js'

export interface JudgedReply {
  status: number
  /** By lower-case name. */
  headers: Record<string, string>
  body: unknown
}

/** What is known of the call that a reply answers. */
export interface Expectation {
  isWrite: boolean
  /** The request's Accept header. */
  accept?: string | undefined
  form?: ReplyForm | undefined
  facts?: ReplyFacts | undefined
  /** The rule `success`, which replaces every guess. With `false`, no body reports a failure. */
  success?: ((scope: { response: JudgedReply }) => boolean) | false | undefined
  /** The request's body. */
  sent?: unknown
  /** Takes the place of `findFault`, for a protocol that wraps each result. */
  unwrap?: ((reply: JudgedReply, expected: Expectation) => Unwrapped) | undefined
}

export interface Unwrapped {
  body: unknown
  fault?: ReplyFault | undefined
  /** The reply is a failure, and yet the write may have happened. */
  isInDoubt?: boolean
}

const WEB_PAGE = /^\s*(<[?!][^>]*>\s*)*<(!doctype html|html|head|body|script|meta)\b/i
/** A form to fill in, a way on to an identity provider, or a title that asks to sign in. */
const SIGN_IN =
  /<form\b|type=["']?password|http-equiv=["']?refresh|location(\.href)?\s*=|location\.replace|<title[^<]*(sign|log)[ -]?(in|on)\b|<title[^<]*登录/i
const JSON_START = /^\s*(\{|\[(?!DONE\]))/

/** The rule `success` speaks of the usual format or of JSON, and says nothing of another that the call chose. */
export const ruleForFormat = (
  success: Expectation['success'],
  accept: string | undefined,
  usual?: string,
): Expectation['success'] => (accept === usual || accept?.includes('json') ? success : undefined)

export const judgeReply = (reply: JudgedReply, expected: Expectation, unparsed?: string): Unwrapped =>
  expected.unwrap?.(reply, expected) ?? { body: reply.body, fault: findFault(reply, expected, unparsed) }

/** Why a 2xx is no success, if it is none. `unparsed` is the text that was to be JSON and is not. */
export function findFault(reply: JudgedReply, expected: Expectation, unparsed?: string): ReplyFault | undefined {
  const { status, headers, body } = reply
  const { success, facts = {}, isWrite, sent } = expected
  // The mock makes its values up, and a 206 holds only a part.
  if (status >= 300 || status === 204 || status === 206 || headers['x-cli-mock']) return undefined
  if (isUnexpected(reply, expected, unparsed)) return 'UNEXPECTED_REPLY'
  if (success === false || /^\s*attachment/i.test(headers['content-disposition'] ?? '')) return undefined
  const hasFailed = success ? !success({ response: reply }) : reportsFailure(body, facts, isWrite, sent)
  if (hasFailed === undefined) return 'UNEXPECTED_REPLY'
  return hasFailed ? 'OPERATION_FAILED' : undefined
}

function isUnexpected({ headers, body }: JudgedReply, expected: Expectation, unparsed: string | undefined): boolean {
  const { form, accept, isWrite } = expected
  const type = essenceOf(headers['content-type'] ?? '')
  const isJson = bodyKind(type) === 'json'
  if (!isJson && bodyKind(type) !== 'lines' && type && accept?.toLowerCase().includes(type)) return false
  if (unparsed !== undefined && (form === 'json' || (form !== 'text' && JSON_START.test(unparsed)))) return true
  if (typeof body !== 'string' || (isJson && unparsed === undefined) || !WEB_PAGE.test(body.slice(0, 1000)))
    return false
  if (form === 'structure') return true
  if (accept && !/\*\/\*|text\/\*|octet-stream/i.test(accept)) return !/html/i.test(accept)
  // Where a read may give any text or file, that may be a page.
  const isFile = /^\s*attachment/i.test(headers['content-disposition'] ?? '')
  return !/html/i.test(accept ?? '') && !isFile && (isWrite || SIGN_IN.test(body))
}

/** A proxy answers these when it lost the backend's reply, whatever the backend did. 520 and 524 are Cloudflare's. */
export const isLostReply = (status: number): boolean => [502, 504, 520, 524].includes(status)

/**
 * The verdict on a reply that is no success. `wasAccepted`: the write was answered with a redirect to its result.
 * A 500 is an exception at any point of the backend's work, which may come after its commit.
 */
export const judgeFailure = (isWrite: boolean, cause: number | ReplyFault, wasAccepted?: boolean): Verdict =>
  isWrite && (wasAccepted || cause === 'UNEXPECTED_REPLY' || cause === 500 || isLostReply(Number(cause)))
    ? 'unknown'
    : 'failed'
