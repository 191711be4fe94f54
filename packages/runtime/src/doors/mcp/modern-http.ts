// Revision 2026-07-28 over HTTP, on the SDK's handler.
import { createMcpHandler } from '@modelcontextprotocol/server'
import type { CallContext } from '../../core/types.js'
import type { Incoming, Outgoing } from '../http/exchange.js'
import type { Message } from '../rpc/message.js'
import { MAX_CHANGE_STREAMS } from './change-streams.js'
import { askByRepeating } from './elicit.js'
import { createServer, createServerWithSkills } from './server.js'
import type { McpService } from './service.js'

export interface ModernEndpoint {
  answer(request: Incoming, message: Message, caller: CallContext): Promise<Outgoing>
  announceNewTools(): void
  close(): void
}

const HEADERS = ['accept', 'content-type', 'mcp-protocol-version', 'mcp-method', 'mcp-name']

export function createModernEndpoint(service: McpService): ModernEndpoint {
  const posts = new WeakMap<Request, { message: Message; caller: CallContext }>()
  // A request that is collected no longer hears of the abort, so it is held for as long as the caller's signal lives.
  const held = new WeakMap<AbortSignal, Request>()
  const handler = createMcpHandler(
    ({ requestInfo }) => {
      const post = requestInfo && posts.get(requestInfo)
      if (!post) throw new Error('The SDK asked for a server for an unknown request.')
      return post.message.method === 'tools/call'
        ? createServer(service, post.caller, askByRepeating)
        : createServerWithSkills(service, post.caller)
    },
    { legacy: 'reject', maxSubscriptions: MAX_CHANGE_STREAMS },
  )
  return {
    async answer({ header, watchCaller }, message, caller) {
      const signal = watchCaller()
      const sent = HEADERS.map((name) => [name, header(name)]).filter((pair): pair is [string, string] => !!pair[1])
      const request = new Request('http://localhost/mcp', { method: 'POST', headers: sent, signal })
      posts.set(request, { message, caller })
      held.set(signal, request)
      const response = await handler.fetch(request, { parsedBody: message })
      const headers = Object.fromEntries(response.headers)
      const body = headers['content-type']?.startsWith('application/json') ? await response.text() : response.body
      return { status: response.status, headers, body, isSubscription: message.method === 'subscriptions/listen' }
    },
    announceNewTools() {
      handler.notify.toolsChanged()
      handler.notify.resourcesChanged()
    },
    close: () => void handler.close(),
  }
}
