// The official MCP client. The build puts it in x-cli-mcp.mjs, which only a skill with an MCP source carries.
import {
  Client,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Tool,
} from '@modelcontextprotocol/client'
import type { McpFault, McpResult, McpServer } from '@x-cli/ir'
import { messageOf, VERSION } from '@x-cli/util'
import { ProcessTransport } from './stdio-transport.js'

export type { Tool as ListedTool }

/** A launcher such as npx may have to download the server first. */
const MIN_START_MS = 30_000
const MAX_PAGES = 1000
const MAX_REDIRECTS = 3
const MAX_GOODBYE_MS = 1000
const REFUSALS: number[] = [
  ProtocolErrorCode.InvalidParams,
  ProtocolErrorCode.MethodNotFound,
  ProtocolErrorCode.InvalidRequest,
]
const FLOODED: McpFault = { code: 'REPLY_TOO_LARGE', summary: 'sent too long a message, so its session was ended' }

export interface Connection {
  /** Each of these rejects with an error for `explain`. */
  open(): Promise<void>
  list(): Promise<{ tools: Tool[]; title?: string; version?: string }>
  call(
    name: string,
    args: Record<string, unknown>,
    options: { timeout: number; signal?: AbortSignal },
  ): Promise<McpResult>
  explain(error: unknown): McpFault
  isClosed(): boolean
  close(): Promise<void>
}

/** A result that breaks its schema is still the result, and a script's reads of it are checked. */
const ACCEPTS_ALL = { getValidator: () => (data: never) => ({ valid: true as const, data, errorMessage: undefined }) }

/** `server` has its secrets filled in, and an absolute `cwd` if any. */
export function createConnection(server: McpServer, maxBytes: number): Connection {
  let isFlooded = false
  /** The client would wait for the rest of a broken stream of events, so the session ends, as over stdio. */
  function onFlood(): void {
    isFlooded = true
    void connection.close()
  }
  const transport =
    'url' in server
      ? new StreamableHTTPClientTransport(new URL(server.url), {
          requestInit: { headers: server.headers },
          fetch: async (url, init) => limitReply(await send(url, init), maxBytes, onFlood),
        })
      : new ProcessTransport(server, maxBytes)
  const local = transport instanceof ProcessTransport ? transport : undefined
  const client = new Client(
    { name: 'x-cli', version: VERSION },
    {
      jsonSchemaValidator: ACCEPTS_ALL as never,
      listMaxPages: MAX_PAGES,
      // Over stdio, asking for the revision would start the server twice.
      versionNegotiation: { mode: local ? 'legacy' : 'auto' },
    },
  )
  const timeout = Math.max(MIN_START_MS, server.timeout_ms ?? 0)
  let isClosed = false
  client.onclose = () => {
    isClosed = true
  }
  const connection: Connection = {
    open: () => client.connect(transport, { timeout }),
    async list() {
      const { tools } = client.getServerCapabilities()?.tools
        ? await client.listTools(undefined, { timeout })
        : { tools: [] }
      const { name, title = name, version } = client.getServerVersion() ?? {}
      return { tools, title, version }
    },
    call: (name, args, options) => client.callTool({ name, arguments: args }, options) as Promise<McpResult>,
    explain: (error) => ({
      ...(isFlooded || local?.isFlooded ? FLOODED : explain(error, local)),
      stderr: local?.stderr,
    }),
    isClosed: () => isClosed || isFlooded,
    async close() {
      if ('terminateSession' in transport) {
        const late = new Promise((resolve) => setTimeout(resolve, MAX_GOODBYE_MS).unref())
        await Promise.race([transport.terminateSession().catch(() => {}), late])
      }
      await transport.close()
    },
  }
  return connection
}

/** The headers hold secrets, so a redirect is followed only within the origin, as from FastAPI's /mcp to /mcp/. */
async function send(url: string | URL, init: RequestInit = {}, hops = 0): Promise<Response> {
  // The stream of notifications would keep this process alive, and nothing here reads them.
  if (init.method === 'GET' && !new Headers(init.headers).has('last-event-id'))
    return new Response(null, { status: 405 })
  const response = await fetch(url, { ...init, redirect: 'manual' })
  const next = [307, 308].includes(response.status) && new URL(response.headers.get('location') ?? '', url)
  return next && next.origin === new URL(url).origin && hops < MAX_REDIRECTS ? send(next, init, hops + 1) : response
}

function limitReply(response: Response, maxBytes: number, onFlood: () => void): Response {
  if (!response.body) return response
  let size = 0
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length
      if (size <= maxBytes) return stream.enqueue(chunk)
      onFlood()
      stream.error(new RangeError(FLOODED.summary))
    },
  })
  const { status, statusText, headers } = response
  return new Response(response.body.pipeThrough(counter), { status, statusText, headers })
}

function explain(error: unknown, local: ProcessTransport | undefined): McpFault {
  const causes = listCauses(error)
  const has = (...codes: unknown[]): boolean => causes.some(({ code }) => codes.includes(code))
  if (local && has('ENOENT'))
    return { code: 'COMMAND_NOT_FOUND', summary: 'cannot start, since its program was not found' }
  if (has(SdkErrorCode.RequestTimeout)) return { code: 'TIMEOUT', summary: 'did not answer in time' }
  if (error instanceof ProtocolError)
    return {
      code: 'OPERATION_FAILED',
      summary: 'reports a failure',
      report: error.message,
      isRefused: REFUSALS.includes(error.code),
    }
  const status = causes.find((cause) => cause instanceof SdkHttpError)?.status
  if (status) {
    const code = status === 401 || status === 403 ? 'AUTH_FAILED' : 'CONNECTION_FAILED'
    return {
      code,
      summary: `answered ${status}`,
      isRefused: status >= 400 && status < 500,
      isStale: status === 400 || status === 404,
    }
  }
  if (has(SdkErrorCode.ConnectionClosed, SdkErrorCode.NotConnected))
    return { code: 'CONNECTION_FAILED', summary: local ? 'ended before it answered' : 'closed the connection' }
  // Node's codes name the cause. A message may quote the address or a header.
  const code = causes.findLast((cause) => !(cause instanceof SdkError) && typeof cause.code === 'string')?.code
  if (code)
    return {
      code: 'CONNECTION_FAILED',
      summary: `cannot be reached (${code})`,
      isRefused: has('ECONNREFUSED', 'ENOTFOUND'),
    }
  return { code: 'UNEXPECTED_REPLY', summary: 'gave no valid answer', report: messageOf(error) }
}

type Cause = Error & { code?: unknown; data?: { cause?: unknown } }

const listCauses = (error: unknown): Cause[] =>
  error instanceof Error ? [error, ...listCauses(error.cause ?? (error as Cause).data?.cause)] : []
