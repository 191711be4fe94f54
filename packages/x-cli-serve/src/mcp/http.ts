import type { IncomingMessage, ServerResponse } from 'node:http'
import { CallError } from '@x-cli/ir'
import type { CallContext, ServedSkill } from '@x-cli/runtime'
import { isRecord } from '@x-cli/util'
import { readBody } from '../host/body.js'
import { HTTP_DEFAULTS } from '../host/defaults.js'
import { noteInLog } from '../host/log.js'
import { Refusal, sendJson } from '../host/refusal.js'
import { asMessage, decodeJson, encodeMessage, errorResponse, idOf, type Message } from '../rpc/message.js'
import { ChangeStreams } from './event-stream.js'
import { claimedRevision, type Endpoint, FIRST_MODERN_REVISION, isResponse } from './generation.js'
import type { Service } from './service.js'

export interface McpHandler {
  /** Resolves when the call is answered, or has become a stream of notifications. */
  (req: IncomingMessage, res: ServerResponse, context?: CallContext): Promise<void>
  /** Ends the streams of notifications, and the subscription to the skill. */
  close(): void
}

/** JSON-RPC's code for an error that the server defines. */
const SERVER_ERROR = -32000

export const refusalBody = ({ message, code }: Refusal): object => ({
  jsonrpc: '2.0',
  id: null,
  error: { code: SERVER_ERROR, message, data: { code } },
})

/** Stateless Streamable HTTP for both generations, at any path. Whoever mounts it checks Host, Origin and tokens. */
export function createMcpHandler(
  skill: ServedSkill,
  { tools, maxBodyBytes = HTTP_DEFAULTS.maxBodyBytes }: Pick<Service, 'tools'> & { maxBodyBytes?: number } = {},
): McpHandler {
  const service = { skill, tools }
  const streams = new ChangeStreams()
  let legacy: Promise<Endpoint> | undefined
  let modern: Promise<Endpoint> | undefined
  const unsubscribe = skill.onChange(() => {
    streams.announceNewTools()
    modern?.then((endpoint) => endpoint.announceNewTools?.())
  })

  function endpointFor(req: IncomingMessage, message: Message): Promise<Endpoint> {
    const revision = String(req.headers['mcp-protocol-version'] ?? '')
    if (claimedRevision(message) !== undefined || revision >= FIRST_MODERN_REVISION) {
      modern ??= import('./modern-http.js').then(({ createEndpoint }) => createEndpoint(service))
      return modern
    }
    legacy ??= import('./legacy-http.js').then(({ createEndpoint }) => createEndpoint(service))
    return legacy
  }

  async function handle(req: IncomingMessage, res: ServerResponse, caller: CallContext = {}): Promise<void> {
    let value: unknown
    try {
      if (req.method === 'GET' && req.headers.accept?.includes('text/event-stream')) return streams.add(res)
      value = await readPost(req, maxBodyBytes)
      if (isResponse(value)) return void res.writeHead(202).end()
      const message = asMessage(value)
      noteInLog(res, 'rpc', message.method)
      if (message.method === 'tools/call' && isRecord(message.params)) noteInLog(res, 'tool', message.params.name)
      const endpoint = await endpointFor(req, message)
      if (!res.closed) await endpoint.answer({ req, res, message, caller })
    } catch (error) {
      if (error instanceof Refusal) sendJson(res, error.status, encodeMessage(refusalBody(error)), error.headers)
      else if (res.headersSent) res.destroy()
      else sendJson(res, error instanceof CallError ? 400 : 500, encodeMessage(errorResponse(idOf(value), error)))
    }
  }

  function close(): void {
    unsubscribe()
    streams.close()
    modern?.then((endpoint) => endpoint.close?.())
  }

  return Object.assign(handle, { close })
}

async function readPost(req: IncomingMessage, maxBodyBytes: number): Promise<unknown> {
  if (req.method !== 'POST') {
    throw new Refusal(405, 'This is an MCP endpoint without sessions: POST a message to it.', { allow: 'GET, POST' })
  }
  if (!/^application\/json\s*(;|$)/i.test(req.headers['content-type'] ?? '')) {
    throw new Refusal(415, 'Send the header "Content-Type: application/json".')
  }
  return decodeJson(await readBody(req, maxBodyBytes))
}
