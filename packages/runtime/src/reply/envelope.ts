import type { Callable, Envelope, Meta, Relate, ReplyFault } from '@x-cli/ir'
import { isResultRedirect, MOCK_HEADER, responseFor } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { findFieldRole, stringifyJson } from '@x-cli/wire'
import { MAX_BEGINNING, type Outcome, type Reply } from '../core/types.js'
import { shorten } from './shrink.js'

/** Public, and so fixed: docs/reference/errors.md has the same table. */
const STATUS_ERROR_CODES: Readonly<Record<number, string>> = {
  400: 'BAD_REQUEST',
  401: 'UNAUTHORIZED',
  402: 'PAYMENT_REQUIRED',
  403: 'FORBIDDEN',
  404: 'NOT_FOUND',
  405: 'METHOD_NOT_ALLOWED',
  406: 'NOT_ACCEPTABLE',
  408: 'REQUEST_TIMEOUT',
  409: 'CONFLICT',
  410: 'GONE',
  412: 'PRECONDITION_FAILED',
  413: 'CONTENT_TOO_LARGE',
  415: 'UNSUPPORTED_MEDIA_TYPE',
  422: 'UNPROCESSABLE_CONTENT',
  423: 'LOCKED',
  428: 'PRECONDITION_REQUIRED',
  429: 'RATE_LIMITED',
  501: 'NOT_IMPLEMENTED',
  502: 'BAD_GATEWAY',
  503: 'SERVICE_UNAVAILABLE',
  504: 'GATEWAY_TIMEOUT',
}

const USEFUL_HEADER =
  /^(link|location|content-range|etag|retry-after|deprecation|sunset|operation-location|odata-entityid|azure-asyncoperation)$|total|page|pagination|cursor|continuation|has-?more|rate-?limit-(remaining|reset)$/
const USEFUL_AFTER_FAILURE = /^(allow|www-authenticate)$|(request|correlation|trace)-id$/
const USEFUL_AFTER_HEAD = /^(content-length|content-type|last-modified)$/
/** Documents declare these too, but they are never what a call was made for. */
const ROUTINE_HEADER =
  /^(content-(type|length|security-policy)|date|server|vary|pragma|cache-control|set-cookie|strict-transport-security|x-(powered-by|frame-options|content-type-options|xss-protection))$|^access-control-|rate-?limit/
const MESSAGE_FIELDS = ['message', 'detail', 'error_description', 'msg', 'error', 'title', 'errors']
const MAX_MESSAGE_LENGTH = 300

interface BackendEnvelope extends Record<string, unknown> {
  relates: unknown[]
}

/** Whether the backend itself answers `{data, error, relates}`. */
export const isEnvelope = (body: unknown): body is BackendEnvelope =>
  isRecord(body) && Array.isArray(body.relates) && ('data' in body || 'error' in body)

/** A redirect that comes this far was not followed, so the call was not carried out, unless it is the tool's result. */
export const isFailure = (status: number, tool?: Callable): boolean =>
  status >= 300 && status !== 304 && !(tool?.kind === 'endpoint' && isResultRedirect(tool, status))

export const hasFailed = ({ status, fault }: Pick<Reply, 'status' | 'fault'>, tool?: Callable): boolean =>
  fault !== undefined || isFailure(status, tool)

/** Whether a tool's result is a reply of the backend. Without `outputs`, a workflow gives its last step's own. */
export const isBackendReply = (tool: Callable, body: unknown): boolean =>
  tool.kind === 'endpoint' || (tool.kind === 'workflow' && !tool.outputs && isEnvelope(body))

/** The backend's own status. Other kinds of tool have none. */
export const replyStatus = (tool: Callable, { status }: Reply): number | undefined =>
  tool.kind === 'endpoint' ? status : undefined

/** The whole result of any tool. It has relates only where the backend gave its own. */
export function envelopeOf(tool: Callable, reply: Reply & Pick<Outcome, 'script' | 'changes' | 'isHeld'>): Envelope {
  if (!reply.script && !reply.isHeld && isBackendReply(tool, reply.body)) return envelopeOfReply(reply, tool)
  const { body = null, truncated, note } = reply
  return {
    data: body,
    error: null,
    meta: { ...(truncated && { truncated }), ...(note && { note }), ...reply.script, ...reply.changes },
    relates: [],
  }
}

export function envelopeOfReply(reply: Reply & Pick<Outcome, 'changes'>, tool?: Callable): Envelope {
  const { status, body, fault } = reply
  const failed = hasFailed(reply, tool)
  const declared = tool?.kind === 'endpoint' ? responseFor(tool, status)?.headers : undefined
  const meta = { ...metaOf(reply, failed, declared), ...reply.changes }
  if (fault && !(isEnvelope(body) && body.error)) {
    const error = { code: fault, message: `The backend ${describeFault(fault, status, body)}` }
    return { data: fault === 'UNEXPECTED_REPLY' ? cutToBeginning(body) : body, error, meta, relates: [] }
  }
  if (!isEnvelope(body)) return { data: body, error: failed ? errorOf(status, body) : null, meta, relates: [] }
  const { data = null, error, relates, meta: ownMeta, ...rest } = body
  return {
    data,
    error: error || failed ? backendError(status, error) : null,
    meta: { ...rest, ...(isRecord(ownMeta) && ownMeta), ...meta },
    relates: relates as Relate[],
  }
}

function metaOf(reply: Reply, failed: boolean, declared: string[] = []): Meta {
  const { status, headers, body, truncated, note } = reply
  const meta: Meta = { status }
  const isHead = body === null && Number(headers['content-length']) > 0
  const also = failed ? USEFUL_AFTER_FAILURE : isHead ? USEFUL_AFTER_HEAD : undefined
  for (const name in headers) {
    const mayBeResult = declared.includes(name) && !ROUTINE_HEADER.test(name)
    if (!mayBeResult && !USEFUL_HEADER.test(name) && !also?.test(name)) continue
    meta.headers ??= {}
    meta.headers[name] = headers[name] as string
  }
  if (truncated) meta.truncated = truncated
  if (note) meta.note = note
  if (reply.isInDoubt) meta.outcome = 'unknown'
  if (headers[MOCK_HEADER]) meta.mock = true
  return meta
}

function errorOf(status: number, body: unknown): NonNullable<Envelope['error']> {
  return { code: STATUS_ERROR_CODES[status] ?? classCode(status), message: `The backend ${answerOf(status, body)}` }
}

/** The end of a sentence: `answered 404: No such pet.` */
export function answerOf(status: number, body: unknown): string {
  const said = messageIn(body)
  return `answered ${status}${said ? `: ${shorten(said, MAX_MESSAGE_LENGTH)}` : '.'}`
}

/** The same for a 2xx that is no success. */
export function describeFault(fault: ReplyFault, status: number, body: unknown): string {
  if (fault === 'UNEXPECTED_REPLY') {
    if (isRecord(body))
      return `answered ${status} with a code that some backends give to success and others to failure. The rule "success" can say which.`
    const isPage = typeof body === 'string' && /<html|<!doctype/i.test(body.slice(0, MAX_BEGINNING))
    const content = isPage ? 'a web page, perhaps one to sign in,' : 'a body that cannot be read,'
    return `answered ${status} with ${content} and not with the data that its document promises.`
  }
  const messages = Object.entries(isRecord(body) ? body : {}).filter(([name]) =>
    ['message', 'error'].includes(findFieldRole(name) ?? ''),
  )
  const said = messageIn(body) ?? messages.map(([, value]) => messageIn(value)).find(Boolean)
  return `answered ${status}, but reports a failure${said ? `: ${shorten(said, MAX_MESSAGE_LENGTH)}` : '.'}`
}

export const cutToBeginning = (body: unknown): string =>
  shorten(typeof body === 'string' ? body : stringifyJson(body), MAX_BEGINNING)

function classCode(status: number): string {
  if (status >= 300 && status < 400) return 'REDIRECT_NOT_FOLLOWED'
  return status >= 400 && status < 500 ? 'CLIENT_ERROR' : 'SERVER_ERROR'
}

function backendError(status: number, error: unknown): Envelope['error'] {
  const fallback = errorOf(status, error)
  if (!isRecord(error)) return fallback
  const { code, message } = error
  return {
    ...error,
    code: typeof code === 'string' || typeof code === 'number' ? String(code) : fallback.code,
    message: typeof message === 'string' ? message : fallback.message,
  }
}

/** The sentence in an error body, where one of the usual fields has it. A page of markup is none. */
export function messageIn(body: unknown): string | undefined {
  if (typeof body === 'string') return body.trimStart().startsWith('<') ? undefined : body.trim()
  if (Array.isArray(body)) return messageIn(body[0])
  if (!isRecord(body)) return undefined
  return MESSAGE_FIELDS.map((field) => messageIn(body[field])).find(Boolean)
}
