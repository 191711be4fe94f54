/** How a body is read: one JSON value, JSON values in sequence, server-sent events, text, or bytes. */
export type BodyKind = 'json' | 'lines' | 'events' | 'text' | 'binary'

export const FORM_TYPE = 'application/x-www-form-urlencoded'

const JSON_LINES = /[/+](?:x-)?(?:ndjson|jsonl|jsonlines|json-seq)$|\/stream\+json$/
const JSON_VALUE = /[/+](?:x-)?json$|\/x-amz-json-[\d.]+$/
const TEXT =
  /^text\/|[/+](?:x-)?(?:xml|yaml|toml|csv|sql|rison|graphql|javascript|jwt|sh|pem-file|www-form-urlencoded)$/

/** The media type alone, in lower case. */
export const essenceOf = (contentType: string): string =>
  contentType
    .replace(/[;,][\s\S]*/, '')
    .trim()
    .toLowerCase()

export const charsetOf = (contentType: string): string | undefined =>
  /;\s*charset\s*=\s*["']?([^\s"';,]+)/i.exec(contentType)?.[1]

export function kindOf(contentType: string): BodyKind {
  const essence = essenceOf(contentType)
  if (essence === 'text/event-stream') return 'events'
  if (JSON_LINES.test(essence)) return 'lines'
  if (JSON_VALUE.test(essence)) return 'json'
  return TEXT.test(essence) ? 'text' : 'binary'
}
