// An answer on the wire, in the media type that its document gives.
import { type Endpoint, isFile, MOCK_HEADER, resolve, type Schemas } from '@x-cli/ir'
import { fromBase64, isRecord } from '@x-cli/util'
import { essenceOf, kindOf, stringifyJson } from '@x-cli/wire'
import type { Answer } from './replies.js'

/** Where every redirect leads, so that following one never leaves the mock. */
export const REDIRECT_PATH = '/_mock/redirected'
const WITHOUT_BODY = [204, 205, 304]
const ONE_PIXEL_PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg=='

export function responseOf(answer: Answer, method: string, schemas: Schemas = {}): Response {
  const { status } = answer
  const headers = new Headers({ [MOCK_HEADER]: 'true', ...answer.headers })
  if (status >= 300 && status < 400 && status !== 304) headers.set('location', REDIRECT_PATH)
  if (answer.body === undefined || WITHOUT_BODY.includes(status)) return new Response(null, { status, headers })
  const [type, content] = contentOf(answer, schemas)
  headers.set('content-type', type)
  return new Response(method === 'HEAD' ? null : content, { status, headers })
}

/** In another of the operation's formats, if `Accept` asks for one first. The IR has a schema only for the usual one. */
export function inFormat(answer: Answer, { formats = [] }: Endpoint, request: Request): Answer {
  const { status, declared, body } = answer
  const format = formats.find((type) => essenceOf(type) === essenceOf(request.headers.get('accept') ?? ''))
  if (!format || !declared || status >= 300 || format === declared.content_type) return answer
  const content = kindOf(format) === 'json' ? body : `A mock reply in ${format}.\n`
  return { ...answer, declared: { ...declared, content_type: format }, body: content }
}

function contentOf({ declared, body }: Answer, schemas: Schemas): [type: string, content: BodyInit] {
  const written = declared?.content_type?.replace(/[^ -~]/g, '') ?? 'application/json'
  const isDownload = !!declared?.schema && isFile(resolve(declared.schema, schemas))
  if (isDownload && /^image\/(png|\*)/i.test(written)) return ['image/png', new Uint8Array(fromBase64(ONE_PIXEL_PNG))]
  const open = isDownload ? 'application/octet-stream' : /^text/i.test(written) ? 'text/plain' : 'application/json'
  const type = written.includes('*') ? open : written
  const kind = kindOf(type)
  if (kind === 'json') return [type, stringifyJson(body)]
  if (typeof body === 'string') return [type, kind === 'events' && !/^data:/m.test(body) ? eventOf(body) : body]
  if (kind === 'events') return [type, [body].flat().map(eventOf).join('')]
  if (kind === 'lines')
    return [
      type,
      [body]
        .flat()
        .map((item) => `${stringifyJson(item)}\n`)
        .join(''),
    ]
  // The IR does not say how a value is written as XML, or as anything else.
  return [/yaml/i.test(type) ? type : 'application/json', stringifyJson(body)]
}

/** An item describes either the whole event or only its data. */
function eventOf(item: unknown): string {
  const { event, data } = isRecord(item) && 'data' in item ? item : { event: undefined, data: item }
  const text = typeof data === 'string' ? data : stringifyJson(data)
  return `${typeof event === 'string' ? `event: ${event}\n` : ''}${text.replace(/^/gm, 'data: ')}\n\n`
}
