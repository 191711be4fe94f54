// What a generated client runs. The emitter joins this file and those it imports into the client's index.ts.
import type { HttpOperation, ReplyForm, RequestParts } from '@x-cli/ir'
import { type Auth, credentialParts, type Placement } from './client-auth.js'
import { type Fetch, fetchGuarding } from './client-redirect.js'
import { bodyKind, decodeBody } from './reply.js'
import { buildRequest, joinUrl } from './request.js'
import { splitArguments } from './split.js'
import { ArgumentError, fieldOf } from './values.js'

export interface Connection<Credentials = Auth> {
  /** Replaces every server in the document. In a browser it may be relative. */
  baseUrl?: string | undefined
  /** One credential, or one for each security scheme by name. */
  auth?: Credentials | undefined
  /** Sent with every call, unless the call gives the same header. */
  headers?: Record<string, string | undefined> | undefined
  /** Default: the global `fetch`. */
  fetch?: Fetch | undefined
}

export interface CallOptions {
  signal?: AbortSignal | undefined
  /** Sent with this call alone. */
  headers?: Record<string, string | undefined> | undefined
}

type Digit = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9
type AsNumber<Text> = Text extends `${infer Value extends number}` ? Value : never

/** The statuses of some hundreds, one by one, so that comparing `status` narrows a result. */
export type StatusIn<Hundred extends number, Except = never> = Exclude<AsNumber<`${Hundred}${Digit}${Digit}`>, Except>

/** A reply of the backend's. An HTTP error is a result too; only a failure to get a reply throws. */
export interface ApiResult<Ok extends boolean, Status extends number, Data> {
  ok: Ok
  status: Status
  data: Data
  headers: Headers
  /** Where the backend redirected the call, if the operation declares a redirect. */
  location?: string
}

export interface ApiFacts {
  baseUrl: string | null
  placements: Record<string, Placement>
}

interface ClientOperation extends HttpOperation {
  security?: string[][]
  /** The statuses whose body is a file, whatever its media type; 2 stands for all successes. */
  files?: number[]
  /** What the others hold, by status, by its first digit, or 0 for the rest. */
  forms?: Record<number, ReplyForm>
  redirects?: true
}

export async function callOperation<Result>(
  api: ApiFacts,
  connection: Connection,
  operation: ClientOperation,
  args: object = {},
  options: CallOptions = {},
): Promise<Result> {
  const baseUrl = connection.baseUrl ?? operation.server ?? api.baseUrl ?? ''
  if (!/^[a-z][\w+.-]*:\/\//i.test(baseUrl) && !connection.fetch && !('origin' in globalThis)) {
    throw new ArgumentError('baseUrl must be an absolute URL, such as "http://localhost:8080".')
  }
  const given = splitArguments(operation, args as Record<string, unknown>)
  const credentials = await credentialParts(connection.auth, operation.security, api.placements)
  const { method, target, headers, body } = buildRequest(operation, {
    ...given,
    headers: mergeHeaders(withoutContentType(connection.headers), given.headers, options.headers, credentials.headers),
    query: { ...given.query, ...credentials.query },
    cookies: { ...given.cookies, ...credentials.cookies },
  })
  const init = { method, headers, body: body ?? null, signal: options.signal ?? null }
  const secrets = Object.keys(credentials.headers ?? {})
  const redirect: { location?: string } = {}
  const onRedirect = operation.redirects && ((location: string): unknown => Object.assign(redirect, { location }))
  const response = await fetchGuarding(secrets, connection.fetch ?? fetch, joinUrl(baseUrl, target), init, onRedirect)
  const data = await dataOf(response, operation, fieldOf(headers, 'accept') === operation.accept)
  return { ok: response.ok, status: response.status, data, headers: response.headers, ...redirect } as Result
}

/** Each body has its own media type, so one for all calls would be wrong for some. */
function withoutContentType(headers: object = {}): RequestParts['headers'] {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => name.toLowerCase() !== 'content-type'))
}

/** A later header replaces an earlier one of the same name, in any letter case. */
function mergeHeaders(...layers: RequestParts['headers'][]): Record<string, unknown> {
  const entries = layers.flatMap((layer) => Object.entries(layer ?? {}))
  return Object.fromEntries(
    entries.filter(([, value]) => value !== undefined).map(([name, value]) => [name.toLowerCase(), value]),
  )
}

/** The document speaks of the usual format, and says nothing of one that the call chose. */
async function dataOf(response: Response, operation: ClientOperation, isUsual: boolean): Promise<unknown> {
  const { files = [], forms = {} } = operation
  const { status, ok } = response
  if (files.includes(status) || (ok && files.includes(2))) return response.blob()
  const contentType = response.headers.get('content-type')
  if (bodyKind(contentType) === 'events') return response.body
  const bytes = new Uint8Array(await response.arrayBuffer())
  const form = forms[status] ?? forms[Math.floor(status / 100)] ?? (ok ? undefined : forms[0])
  const data = decodeBody(bytes, contentType, isUsual ? form : undefined)
  return data === bytes ? new Blob([bytes], { type: contentType ?? '' }) : data
}
