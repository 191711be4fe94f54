import { SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/sdk/types.js'
import { Refusal } from '../host/refusal.js'
import type { Endpoint } from './generation.js'
import { connect } from './legacy.js'
import type { Service } from './service.js'
import { shareServer } from './shared-server.js'

export function createEndpoint(service: Service): Endpoint {
  const answerRequest = shareServer(service, connect)
  return {
    async answer(post) {
      const revision = post.req.headers['mcp-protocol-version']
      if (revision !== undefined && !SUPPORTED_PROTOCOL_VERSIONS.includes(String(revision))) {
        throw new Refusal(
          400,
          `Unsupported MCP-Protocol-Version. Use one of ${SUPPORTED_PROTOCOL_VERSIONS.join(', ')}.`,
        )
      }
      // Without a session, nothing says whose request a cancellation names: a caller cancels by disconnecting.
      if (post.message.id === undefined) post.res.writeHead(202).end()
      else await answerRequest(post)
    },
  }
}
