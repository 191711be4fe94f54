export const DEFAULT_BODY_BYTES = 4 * 1024 * 1024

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
  readonly headers: Record<string, string>

  constructor(status: keyof typeof CODES, message: string, headers: Record<string, string> = {}, code?: string) {
    super(message)
    this.status = status
    this.code = code ?? CODES[status]
    this.headers = headers
  }
}

export const bodyTooLarge = (maxBytes: number): Refusal =>
  new Refusal(413, `The body is larger than the limit of ${maxBytes} bytes.`)

export const missingToken = (challenge: string): Refusal =>
  new Refusal(401, 'Send the header "Authorization: Bearer <token>".', { 'www-authenticate': challenge })
