import { pipeline } from 'node:stream/promises'
import { classifyInboundRequest, createMcpHandler, type McpHttpHandler } from '@modelcontextprotocol/server'
import { isRecord } from '@x-cli/ir/records'
import type { CallContext } from '../catalogue/types.js'
import { MAX_CHANGE_STREAMS } from './event-stream.js'
import { claimedRevision, type Endpoint, FIRST_MODERN_REVISION, type Post } from './generation.js'
import { connect, createServer } from './modern.js'
import type { Service } from './service.js'
import { shareServer } from './shared-server.js'

const callers = new WeakMap<Request, CallContext>()

/** Tool calls go to a shared server. All else, every faulty request included, goes to the SDK's own slower handler. */
export function createEndpoint(service: Service): Endpoint {
  const answerCall = shareServer(service, connect)
  const handler = createMcpHandler(
    ({ requestInfo }) => createServer(service, () => requestInfo && callers.get(requestInfo)),
    { legacy: 'reject', maxSubscriptions: MAX_CHANGE_STREAMS },
  )
  return {
    answer: (post) => (isSoundToolCall(post) ? answerCall(post) : answerThrough(handler, post)),
    announceNewTools() {
      handler.notify.toolsChanged()
      handler.notify.resourcesChanged()
    },
    close: () => void handler.close(),
  }
}

function isSoundToolCall({ req: { headers }, message }: Post): boolean {
  const { id, method, params } = message
  if (id === undefined || method !== 'tools/call' || !isRecord(params)) return false
  const isOurRevision = [claimedRevision(message), headers['mcp-protocol-version']].every(
    (revision) => revision === FIRST_MODERN_REVISION,
  )
  if (!isOurRevision || headers['mcp-method'] !== method || headers['mcp-name'] !== params.name) return false
  return classifyInboundRequest({ httpMethod: 'POST', body: message }).kind === 'modern'
}

async function answerThrough(handler: McpHttpHandler, { req, res, message, caller }: Post): Promise<void> {
  if (res.closed) return
  const left = new AbortController()
  res.on('close', () => left.abort())
  const headers = Object.entries(req.headers)
    .filter(([name]) => /^(mcp-|accept$|content-type$)/.test(name))
    .map(([name, value]): [string, string] => [name, String(value)])
  const request = new Request('http://localhost/mcp', { method: 'POST', headers, signal: left.signal })
  callers.set(request, caller)
  const response = await handler.fetch(request, { parsedBody: message })
  res.writeHead(response.status, Object.fromEntries(response.headers))
  // A request that is collected no longer hears of the abort, so it is held for as long as the body flows.
  const release = (): void => void callers.delete(request)
  const sent = pipeline((response.body ?? []) as Iterable<Uint8Array>, res).then(release, release)
  if (message.method !== 'subscriptions/listen') await sent
}
