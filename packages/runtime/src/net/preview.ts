import { isRecord, mapValues, namesSecret, utf8Bytes } from '@x-cli/util'
import { bodyKind, decodeBody } from '@x-cli/wire'
import { REDACTED, type Secrets } from '../core/secrets.js'
import type { Outgoing } from '../core/transport.js'
import type { Preview } from '../core/types.js'
import { type Placement, withCredentials } from './placement.js'

/** The request as it would be sent, with its credentials masked. `value` is the body before it was written. */
export function previewOf(request: Outgoing, value: unknown, placements: Placement[], secrets: Secrets): Preview {
  const masked = withCredentials(
    request,
    placements.map((placement) => ({ ...placement, value: REDACTED })),
  )
  return {
    method: request.method,
    url: redactedUrl(masked, secrets),
    headers: mapValues(masked.headers, (text, name) => (name === 'authorization' ? REDACTED : secrets.redact(text))),
    body: secrets.redactValue(shownBody(request, value)),
  }
}

/** Also masks a secret that the caller itself put in the query. */
export function redactedUrl({ origin, target }: Outgoing, secrets: Secrets): string {
  const masked = target.replace(/(?<=[?&])([^=&]+)=([^&]*)/g, (pair, name: string, value: string) =>
    namesSecret(name) && !/^(true|false)$/.test(value) ? `${name}=${REDACTED}` : pair,
  )
  return origin + secrets.redact(masked).replaceAll(encodeURIComponent(REDACTED), REDACTED)
}

function shownBody({ body, headers }: Outgoing, value: unknown): unknown {
  if (body === undefined) return null
  if (typeof body !== 'string') return describeFiles(value)
  return bodyKind(headers['content-type']) === 'json' ? decodeBody(utf8Bytes(body), 'application/json') : body
}

function describeFiles(value: unknown): unknown {
  if (value instanceof Blob) return { filename: (value as File).name, size: value.size, type: value.type }
  if (value instanceof Uint8Array) return { size: value.length }
  if (Array.isArray(value)) return value.map(describeFiles)
  return isRecord(value) ? mapValues(value, describeFiles) : value
}
