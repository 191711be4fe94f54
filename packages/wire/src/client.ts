// What a generated client runs. The emitter joins this file and those it imports into the client's index.ts.
import type { HttpOperation, ReplyFacts, ReplyFault, ReplyForm, RequestParts, Verdict } from '@x-cli/ir'
import { type Auth, credentialParts, type Placement } from './client-auth.js'
import type { Fetch, fetchGuarding } from './client-redirect.js'
import { type Expectation, judgeFailure, judgeReply, type ruleForFormat, type Unwrapped } from './judge.js'
import { bodyKind, decodeBody } from './reply.js'
import { joinUrl, writeRequest } from './request.js'
import { splitArguments } from './split.js'
import { ArgumentError } from './values.js'
import type { Writers } from './writers.js'

export interface Connection<Credentials = Auth> {
  /** Replaces every server in the document. In a browser it may be relative. */
  baseUrl?: string | undefined
  /** One credential, or one for each security scheme by name. */
  auth?: Credentials | undefined
  /** Sent with every call, unless the call gives the same header. */
  headers?: Record<string, string | undefined> | undefined
  /** Default: the global `fetch`. */
  fetch?: Fetch | undefined
  /** A reply that is not `ok` throws a `ReplyError`, so a result is always a success. */
  throwOnError?: boolean | undefined
}

export interface CallOptions {
  signal?: AbortSignal | undefined
  /** Sent with this call alone. */
  headers?: Record<string, string | undefined> | undefined
  /** Replaces the client's setting for this call. */
  throwOnError?: boolean | undefined
}

/** Lets a signature infer the value of `throwOnError`. */
export type Throwing<Throws> = { throwOnError?: Throws | undefined }

export type Returned<Result, Throws> = [Throws] extends [true] ? Extract<Result, { ok: true }> : Result

type Digit = 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9
type AsNumber<Text> = Text extends `${infer Value extends number}` ? Value : never

/** The statuses of some hundreds, one by one, so that comparing `status` narrows a result. */
export type StatusIn<Hundred extends number, Except = never> = Exclude<AsNumber<`${Hundred}${Digit}${Digit}`>, Except>

/** A reply of the backend's. An HTTP error is a result too. */
export interface ApiResult<Ok extends boolean, Status extends number, Data> {
  ok: Ok
  status: Status
  data: Data
  headers: Headers
  /** Where the backend redirected the call, if the operation declares a redirect. */
  location?: string
  /** Of a write that is not `ok`: it may have happened all the same. */
  outcome?: 'unknown'
}

/** A reply with a 2xx status that is no success or, under `throwOnError`, one that is not `ok`. */
export class ReplyError extends Error {
  override name = 'ReplyError'
  declare code: ReplyFault | 'HTTP_ERROR'
  declare outcome: Verdict
  declare status: number
  declare data: unknown
  declare headers: Headers
}

/** The code that an operation needs for itself, or that every operation needs for the API's keys. */
interface OptionalCode extends Partial<Writers> {
  fetchGuarding?: typeof fetchGuarding
  refuseForbiddenHeaders?: typeof refuseForbiddenHeaders
}

export interface ApiFacts extends OptionalCode {
  baseUrl: string | null
  placements: Record<string, Placement>
}

interface ClientOperation extends HttpOperation, OptionalCode {
  writeBody: Writers['writeBody']
  security?: string[][]
  /** The statuses whose body is a file, whatever its media type; 2 stands for all successes. */
  files?: number[]
  /** What the others hold, by status, by its first digit, or 0 for the rest. */
  forms?: Record<number, ReplyForm>
  redirects?: true
  /** Set where the method does not tell: by default, all but GET and HEAD write. */
  isWrite?: boolean
  facts?: ReplyFacts
  /** Gives the rule for a call's Accept header. */
  success?: (accept: string | undefined) => ReturnType<typeof ruleForFormat>
  /** A `protocol` sets these two. */
  wrap?: (parts: RequestParts) => RequestParts
  unwrap?: Expectation['unwrap']
}

/** A write may shift the pages that a walk has yet to read, so the walk watches this count. */
export const traffic = { writes: 0 }

/** An operation's function as a method of a client, whose interface gives it its type. */
export const bindOperation = (client: object, call: (...call: never[]) => unknown): never =>
  ((args: never, options: never) => call(client as never, args, options)) as never

export async function callOperation<Result>(
  api: ApiFacts,
  connection: Connection,
  operation: ClientOperation,
  args: object = {},
  options: CallOptions & { isPage?: true } = {},
): Promise<Result> {
  const baseUrl = connection.baseUrl ?? operation.server ?? api.baseUrl ?? ''
  if (!/^[a-z][\w+.-]*:\/\//i.test(baseUrl) && !connection.fetch && !('origin' in globalThis)) {
    throw new ArgumentError('baseUrl must be an absolute URL, such as "http://localhost:8080".')
  }
  const parts = splitArguments(operation, args as Record<string, unknown>)
  const given = operation.wrap?.(parts) ?? parts
  const credentials = await credentialParts(connection.auth, operation.security, api.placements)
  const code = { ...api, ...operation }
  // Each body has its own media type, so one for all calls would be wrong for some.
  const preset = { ...mergeHeaders(connection.headers), 'content-type': undefined }
  const values = {
    ...given,
    headers: mergeHeaders(preset, given.headers, options.headers, credentials.headers),
    // `_link` holds the position in a next page's address, where the document declares no parameter for it.
    query: { ...(args as { _link?: object })._link, ...given.query, ...credentials.query },
    cookies: { ...given.cookies, ...credentials.cookies },
  }
  const { method, target, headers, body } = writeRequest(operation, values, code)
  if ('origin' in globalThis) code.refuseForbiddenHeaders?.(headers, given.headers)
  const { accept } = headers
  // Node's fetch takes half a gzip stream for a whole one, and only in one JSON value would the cut show.
  if (accept && !/[/+]json(?!l|-)/.test(accept)) headers['accept-encoding'] ??= 'identity'
  const init = { method, headers, body: body ?? null, signal: options.signal ?? null }
  const url = joinUrl(baseUrl, target)
  const { facts, success, unwrap, isWrite = method !== 'GET' && method !== 'HEAD' } = operation
  if (isWrite && !options.isPage) traffic.writes++
  const send = connection.fetch ?? fetch
  const [response, location = response.redirected && response.url] = code.fetchGuarding
    ? await code.fetchGuarding(send, url, init, credentials.headers)
    : [await send(url, init)]
  const { ok, status } = response
  const expected = { isWrite, accept, facts, success: success?.(accept), unwrap, sent: given.body }
  const { data, fault, isInDoubt } = await readResponse(response, operation, expected)
  const outcome = judgeFailure(isWrite, fault ?? status, (!!location && status !== 301) || isInDoubt)
  const reply = { status, data, headers: response.headers }
  const failure = fault ?? (!ok && (options.throwOnError ?? connection.throwOnError) && 'HTTP_ERROR')
  if (failure)
    throw Object.assign(new ReplyError(`${failure}: see the data of this ${status}.`), reply, {
      code: failure,
      outcome,
    })
  return {
    ok,
    ...reply,
    ...(operation.redirects && location && { location }),
    ...(!ok && outcome === 'unknown' && { outcome }),
  } as Result
}

/** A browser drops `Cookie` and the Fetch standard's other forbidden headers without a word. */
function refuseForbiddenHeaders(headers: Record<string, string>, given: object = {}): void {
  const kept = new Request('http://localhost', { headers }).headers
  const held = (globalThis as { document?: { cookie: string } }).document?.cookie.split('; ') ?? []
  // An empty value leaves the cookie to the browser, which hides those that are HttpOnly.
  const { cookie } = headers
  const hasOwnCookie = cookie?.split('; ').some((pair) => !held.includes(pair) && !/^[^=]*=$/.test(pair))
  const names = [...Object.keys(given), ...(hasOwnCookie ? ['cookie'] : [])]
  const lost = names.find((name) => headers[name.toLowerCase()] && !kept.has(name))
  if (lost) throw new ArgumentError(`A browser sends its own ${lost} header, and not this one. Give "" to accept that.`)
}

/** A later header replaces an earlier one of the same name, in any letter case. */
function mergeHeaders(...layers: RequestParts['headers'][]): Record<string, unknown> {
  const entries = layers.flatMap((layer) => Object.entries(layer ?? {}))
  return Object.fromEntries(
    entries.filter(([, value]) => value !== undefined).map(([name, value]) => [name.toLowerCase(), value]),
  )
}

/** The cast is for projects whose `lib` lacks `dom.iterable`. */
export const readHeaders = (headers: Headers): Record<string, string> => Object.fromEntries(headers as never)

async function readResponse(
  response: Response,
  { files = [], forms = {}, accept }: ClientOperation,
  expected: Expectation,
): Promise<{ data: unknown } & Omit<Unwrapped, 'body'>> {
  const { status, ok } = response
  const headers = readHeaders(response.headers)
  const type = headers['content-type'] ?? ''
  const isFile = files.includes(status) || (ok && files.includes(2))
  // A refusal or a sign-in page may stand in place of a file.
  if (isFile && !/json|html/i.test(type)) return { data: await response.blob() }
  if (bodyKind(type) === 'events') return { data: response.body }
  const bytes = new Uint8Array(await response.arrayBuffer())
  // The document speaks of the usual format, and says nothing of one that the call chose.
  const usual = forms[status] ?? forms[Math.floor(status / 100)] ?? (ok ? undefined : forms[0])
  const form = expected.accept === accept ? usual : undefined
  let unparsed: string | undefined
  const body = decodeBody(bytes, type, form, (text) => {
    unparsed ??= text
  })
  if (body === bytes) return { data: new Blob([bytes], { type }) }
  const judged = judgeReply({ status, headers, body }, { ...expected, form }, unparsed)
  return { ...judged, data: !judged.fault && isFile ? new Blob([bytes], { type }) : judged.body }
}
