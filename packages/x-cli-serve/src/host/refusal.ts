import type { OutgoingHttpHeaders, ServerResponse } from 'node:http'

const CODES = {
  400: 'INVALID_REQUEST',
  401: 'UNAUTHORIZED',
  403: 'FORBIDDEN',
  404: 'NOT_FOUND',
  405: 'METHOD_NOT_ALLOWED',
  413: 'REQUEST_TOO_LARGE',
  415: 'UNSUPPORTED_MEDIA_TYPE',
  429: 'RATE_LIMITED',
  500: 'INTERNAL_ERROR',
  503: 'UNAVAILABLE',
} as const

/** A request that is turned away before any tool runs. */
export class Refusal extends Error {
  readonly status: keyof typeof CODES
  readonly code: string
  readonly headers: OutgoingHttpHeaders

  constructor(status: keyof typeof CODES, message: string, headers: OutgoingHttpHeaders = {}) {
    super(message)
    this.status = status
    this.code = CODES[status]
    this.headers = headers
  }
}

export function sendJson(res: ServerResponse, status: number, text: string, headers?: OutgoingHttpHeaders): void {
  res.writeHead(status, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(text), ...headers })
  res.end(text)
}
