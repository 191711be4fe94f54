import { MOCK_HEADER, statusOf } from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import type { ToolResult } from '../../core/catalogue.js'
import { wrapData } from '../../core/envelopes.js'
import { failureResult } from '../../core/failure.js'
import type { Outgoing } from '../http/exchange.js'
import { Refusal } from '../http/refusal.js'

/** HTTP gives these no body, so the envelope goes out under 200, with the true status in `meta`. */
const BODILESS_STATUSES = new Set([204, 205, 304])

export function envelopeReply({ status, envelope }: ToolResult): Outgoing {
  // HTTP clients and proxies obey this header, and do not read the envelope.
  const wait = envelope.meta?.headers?.['retry-after']
  const code = envelope.error?.code
  const isFault = code === 'OPERATION_FAILED' || code === 'UNEXPECTED_REPLY'
  return {
    status: isFault ? statusOf(code) : BODILESS_STATUSES.has(status) ? 200 : status,
    headers: {
      ...headersFor('application/json'),
      ...(wait && /^[ -~]+$/.test(wait) && { 'retry-after': wait }),
      ...(envelope.meta?.mock && { [MOCK_HEADER]: 'true' }),
    },
    body: stringifyJson(envelope),
  }
}

export const foundReply = (data: unknown): Outgoing => envelopeReply({ status: 200, envelope: wrapData(data) })

export const failureReply = (error: unknown): Outgoing =>
  error instanceof Refusal ? gatewayRefusal(error) : envelopeReply(failureResult(error))

export const gatewayRefusal = ({ code, message, status, headers }: Refusal): Outgoing => ({
  status,
  headers: { ...headersFor('application/json'), ...headers },
  body: JSON.stringify({ data: null, error: { code, message }, meta: { status }, relates: [] }),
  refusal: code,
})

/** What a caller sees depends on who it is, so no cache may keep it. */
export const headersFor = (type: string): Record<string, string> => ({
  'content-type': `${type}; charset=utf-8`,
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
})
