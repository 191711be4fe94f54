import { CallError } from '@x-cli/ir'
import { messageOf } from '@x-cli/util'
import type { PendingRequest } from '../core/pending-request.js'
import type { Secrets } from '../core/secrets.js'

const TRANSIENT_CODES = new Set([
  'EAI_AGAIN',
  'ECONNREFUSED',
  'ECONNRESET',
  'EPIPE',
  'ETIMEDOUT',
  'UND_ERR_CONNECT_TIMEOUT',
  'UND_ERR_RES_CONTENT_LENGTH_MISMATCH',
  'UND_ERR_SOCKET',
])

/** From `node:http`, and from Node's `fetch`. */
const UNSENDABLE_CODE =
  /^(ERR_(INVALID_CHAR|INVALID_HTTP_TOKEN|UNESCAPED_CHARACTERS)|UND_ERR_(INVALID_ARG|NOT_SUPPORTED))$/

const ADVICE: [code: RegExp, advice: string][] = [
  [/^(ECONNREFUSED|ENOTFOUND)$/, 'Is it running, and is the base URL right?'],
  [/^ECONNRESET$/, 'The connection was closed before the whole reply had come.'],
  [/SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/, 'If it has a private certificate authority, give that with --ca.'],
  [/CERTIFICATE_REQUIRED/, 'Give a client certificate with --cert and --key.'],
  [/WRONG_VERSION_NUMBER|^EPROTO$/, 'It may speak http and not https.'],
]

/** From zlib and from Brotli. */
const BAD_COMPRESSION_CODE = /^Z_|^ERR__ERROR_/

const codeOf = (error: unknown): string => String((error as { code?: unknown } | undefined)?.code ?? '')

export const isTransient = (error: unknown): boolean => TRANSIENT_CODES.has(codeOf(error))

export const isBadCompression = (error: unknown): boolean => BAD_COMPRESSION_CODE.test(codeOf(error))

/** Whatever went wrong on the way to `origin`, in words for the caller. */
export function faultOf(error: unknown, origin: string, secrets: Secrets): CallError {
  if (error instanceof CallError) return error
  const code = codeOf(error)
  const cause = secrets.redact(messageOf(error).trim().replace(/\.$/, '') || code)
  if (UNSENDABLE_CODE.test(code)) {
    return new CallError('INVALID_ARGUMENTS', `The request cannot be sent: ${cause}.`)
  }
  const advice = ADVICE.find(([pattern]) => pattern.test(code))?.[1] ?? ''
  return new CallError('CONNECTION_FAILED', `The request to ${origin} failed: ${cause}. ${advice}`.trimEnd())
}

export const MAY_HAVE_HAPPENED = 'The write may have happened: check before you repeat it.'

/** Adds what the caller of a write must know before it tries again. */
export function withOutcome(fault: CallError, pending: PendingRequest): CallError {
  const { status } = pending
  const sent = pending.sent || pending.hasLostReply
  const answered = status === undefined ? '' : ` The backend answered ${status}.`
  const outcome = sent ? `${answered} ${MAY_HAVE_HAPPENED}` : ' The request was not carried out.'
  return new CallError(fault.code, fault.message + outcome, { ...fault.data, may_have_happened: sent })
}
