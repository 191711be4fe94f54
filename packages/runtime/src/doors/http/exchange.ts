// A request and its answer, whichever server has them. On Node, a Request and a Response cost more than a call does.
import { readBytes } from '../../net/body.js'
import { bodyTooLarge } from './refusal.js'

export interface Operation {
  /** The JSON-RPC method. */
  rpc?: string
  /** The tool that is called, as the caller named it. */
  tool?: string
  /** The operation that the tool is to run. */
  runs?: string
}

export interface Incoming {
  method: string
  /** The path and query, as sent. */
  target: string
  header(name: string): string | undefined
  /** The server's own address on this connection. */
  localAddress?: string
  /** Throws a Refusal as soon as the body is known to be too large. */
  read(maxBytes: number): Promise<Uint8Array>
  /** The signal aborts when the caller goes away. Node is slow to make one, and most MCP calls need none. */
  watchCaller(): AbortSignal
  /** Hears what the request asks for before that runs, and may throw a Refusal. */
  onOperation?(operation: Operation): Promise<void>
  /** Hears that the request does nothing but wait for a person, until this settles. */
  onWait?(answer: Promise<unknown>): void
}

export interface Outgoing {
  status: number
  headers: Record<string, string>
  body: string | ReadableStream<Uint8Array> | null
  /** The body is a stream of notifications, which no call waits for. */
  isSubscription?: boolean
  /** Where the call goes on though its stream is lost: settles when it has ended. */
  finished?: Promise<void>
  /** The code of a Refusal, for the server's log. */
  refusal?: string
}

export const jsonAnswer = (status: number, body: string, headers?: Outgoing['headers']): Outgoing => ({
  status,
  headers: { 'content-type': 'application/json', ...headers },
  body,
})

export function incomingOf(request: Request): Incoming {
  const { host, pathname, search } = new URL(request.url)
  return {
    method: request.method,
    target: pathname + search,
    header: (name) => request.headers.get(name) ?? (name === 'host' ? host : undefined),
    read: (maxBytes) => readBody(request, maxBytes),
    watchCaller: () => request.signal,
  }
}

export const responseOf = ({ status, headers, body }: Outgoing): Response => new Response(body, { status, headers })

async function readBody(request: Request, maxBytes: number): Promise<Uint8Array> {
  if (Number(request.headers.get('content-length')) > maxBytes) throw bodyTooLarge(maxBytes)
  return readBytes(request.body ?? [], maxBytes, bodyTooLarge)
}
