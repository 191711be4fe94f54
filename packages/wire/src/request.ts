import type { HttpOperation, RequestParts } from '@x-cli/ir'
import { writeBody, writeJsonBody } from './body.js'
import { type WriteContent, writeContent } from './content-parameter.js'
import { writeHeaders } from './headers.js'
import { writeTarget } from './target.js'
import { type Bytes, named } from './values.js'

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
export function buildRequest(operation: HttpOperation, parts: RequestParts): WireRequest {
  return writeRequest(operation, parts, writeBody, writeContent)
}

/** The same for an operation whose only media type is a JSON body, so that a client bundles no code for the others. */
export function writeRequest(
  operation: HttpOperation,
  parts: RequestParts,
  writeAnyBody = writeJsonBody,
  write: WriteContent = (_param, value) => value,
): WireRequest {
  const target = writeTarget(operation, parts, write)
  const headers = writeHeaders(operation, parts, write)
  const written = named('The body', () => writeAnyBody(parts.body, operation))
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
