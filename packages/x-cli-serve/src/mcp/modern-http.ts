import { pipeline } from 'node:stream/promises'
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  createMcpHandler,
  isSpecType,
  type McpHttpHandler,
  SERVER_INFO_META_KEY,
} from '@modelcontextprotocol/server'
import type { CallContext } from '@x-cli/runtime'
import { isRecord } from '@x-cli/util'
import { disconnectSignal } from '../host/disconnect.js'
import { answerCall, plainCallOf } from './direct-call.js'
import { MAX_CHANGE_STREAMS } from './event-stream.js'
import { claimedRevision, type Endpoint, FIRST_MODERN_REVISION, type Post } from './generation.js'
import { createServer } from './modern.js'
import { type CallParams, type Service, serverInfo } from './service.js'

const callers = new WeakMap<Request, CallContext>()

export function createEndpoint(service: Service): Endpoint {
  const handler = createMcpHandler(
    ({ requestInfo }) => createServer(service, requestInfo && callers.get(requestInfo)),
    {
      legacy: 'reject',
      maxSubscriptions: MAX_CHANGE_STREAMS,
    },
  )
  return {
    answer(post) {
      const call = plainCallOf(post.message)
      if (!call || !hasSoundEnvelope(post, call)) return answerThrough(handler, post)
      const stamp = { resultType: 'complete', _meta: { [SERVER_INFO_META_KEY]: serverInfo(service) } }
      return answerCall(service, post, call, stamp)
    },
    announceNewTools() {
      handler.notify.toolsChanged()
      handler.notify.resourcesChanged()
    },
    close: () => void handler.close(),
  }
}

/** Whether a call says what the revision demands of it, and its headers say the same. */
function hasSoundEnvelope({ req: { headers }, message }: Post, { name, _meta }: CallParams): boolean {
  const meta: Record<string, unknown> = _meta ?? {}
  const client = meta[CLIENT_INFO_META_KEY]
  return (
    claimedRevision(message) === FIRST_MODERN_REVISION &&
    headers['mcp-protocol-version'] === FIRST_MODERN_REVISION &&
    headers['mcp-method'] === message.method &&
    headers['mcp-name'] === name &&
    isRecord(meta[CLIENT_CAPABILITIES_META_KEY]) &&
    (client === undefined || isSpecType.Implementation(client))
  )
}

async function answerThrough(handler: McpHttpHandler, { req, res, message, caller }: Post): Promise<void> {
  const headers = Object.entries(req.headers)
    .filter(([name]) => /^(mcp-|accept$|content-type$)/.test(name))
    .map(([name, value]): [string, string] => [name, String(value)])
  const request = new Request('http://localhost/mcp', { method: 'POST', headers, signal: disconnectSignal(res) })
  callers.set(request, caller)
  const response = await handler.fetch(request, { parsedBody: message })
  res.writeHead(response.status, Object.fromEntries(response.headers))
  // A request that is collected no longer hears of the abort, so it is held for as long as the body flows.
  const release = (): void => void callers.delete(request)
  const sent = pipeline((response.body ?? []) as Iterable<Uint8Array>, res).then(release, release)
  if (message.method !== 'subscriptions/listen') await sent
}
