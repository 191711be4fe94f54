import { SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/sdk/types.js'
import { Refusal, sendJson } from '../host/refusal.js'
import { encodeMessage } from '../rpc/message.js'
import { answerCall, plainCallOf } from './direct-call.js'
import type { Endpoint, Outgoing, Post } from './generation.js'
import { connect } from './legacy.js'
import type { Service } from './service.js'

export function createEndpoint(service: Service): Endpoint {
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
      if (post.message.id === undefined) return void post.res.writeHead(202).end()
      const call = plainCallOf(post.message)
      if (call) await answerCall(service, post, call)
      else sendJson(post.res, 200, encodeMessage(await askSdk(service, post)))
    },
  }
}

function askSdk(service: Service, { message, caller }: Post): Promise<Outgoing> {
  return new Promise((resolve, reject) => {
    const send = (outgoing: Outgoing): void => {
      if (outgoing.method === undefined) resolve(outgoing)
    }
    connect(service, send, caller)
      .then((connection) => connection.receive(message))
      .catch(reject)
  })
}
