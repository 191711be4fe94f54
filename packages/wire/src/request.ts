import type { HttpOperation, RequestParts } from '@x-cli/ir'
import { UNDECLARED_BODY } from './body.js'
import { writeHeaders } from './headers.js'
import { writeTarget } from './target.js'
import { type Bytes, named } from './values.js'
import { ALL_WRITERS, type Writers } from './writers.js'

export { ArgumentError } from './values.js'

export interface WireRequest {
  method: string
  /** The path and the query, encoded. */
  target: string
  /** By lower-case name. */
  headers: Record<string, string>
  /** A multipart body is a Blob, whose boundary is in the `content-type` header. */
  body?: string | Bytes
}

/** Throws an ArgumentError for a value that cannot be sent. */
export const buildRequest = (operation: HttpOperation, parts: RequestParts): WireRequest =>
  writeRequest(operation, parts, ALL_WRITERS)

/** Only the path and the query of that request. */
export const buildTarget = (operation: HttpOperation, parts: RequestParts): string =>
  writeTarget(operation, parts, ALL_WRITERS)

export function writeRequest(operation: HttpOperation, parts: RequestParts, writers: Writers): WireRequest {
  const target = writeTarget(operation, parts, writers)
  const headers = writeHeaders(operation, parts, writers)
  const format = operation.request_body ?? UNDECLARED_BODY
  const written =
    parts.body !== undefined && named('The body', () => writers.writeBody(parts.body, format, operation, writers))
  if (operation.accept && !headers.has('accept')) headers.set('accept', operation.accept)
  if (written && (!headers.has('content-type') || written.type.startsWith('multipart/'))) {
    headers.set('content-type', written.type)
  }
  const request = { method: operation.method, target, headers: Object.fromEntries(headers) }
  return written ? { ...request, body: written.body } : request
}

/** Appends a target to a server's URL, keeping the server's own path and query. */
export function joinUrl(baseUrl: string, target: string): string {
  const [, base = '', query] = /^([^?#]*)(?:\?([^#]*))?/.exec(baseUrl) ?? []
  const url = (/^(\?|$)/.test(target) ? base : base.replace(/\/+$/, '')) + target
  return query ? `${url}${target.includes('?') ? '&' : '?'}${query}` : url
}
