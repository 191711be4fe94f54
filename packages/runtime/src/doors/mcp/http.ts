import { CallError } from '@x-cli/ir'
import { extend, isRecord } from '@x-cli/util'
import { traceInHeaders } from '../../core/trace.js'
import type { CallContext } from '../../core/types.js'
import { type Incoming, jsonAnswer, type Outgoing } from '../http/exchange.js'
import { DEFAULT_BODY_BYTES, Refusal } from '../http/refusal.js'
import { asMessage, decodeJson, encodeMessage, errorResponse, idOf } from '../rpc/message.js'
import { operationNamed } from '../tools/toolset.js'
import { checkBatch } from './batch.js'
import { ChangeStreams } from './change-streams.js'
import type { LegacyEndpoint } from './legacy-http.js'
import type { ModernEndpoint } from './modern-http.js'
import { claimedRevision, FIRST_MODERN_REVISION, isResponse, type McpService } from './service.js'

export interface McpEndpoint {
  answer(request: Incoming, caller: CallContext): Promise<Outgoing>
  /** Ends the calls in flight, the streams of notifications, and the subscription to the skill. */
  close(): void
}

/** JSON-RPC's code for an error that the server defines. */
const SERVER_ERROR = -32000

export function mcpRefusal({ status, message, code, headers }: Refusal): Outgoing {
  const body = { jsonrpc: '2.0', id: null, error: { code: SERVER_ERROR, message, data: { code } } }
  return { ...jsonAnswer(status, JSON.stringify(body), headers), refusal: code }
}

/** Stateless Streamable HTTP for every revision, at any path. Whoever mounts it checks Host, Origin and tokens. */
export function createMcpEndpoint(service: McpService, maxBodyBytes = DEFAULT_BODY_BYTES): McpEndpoint {
  const streams = new ChangeStreams()
  let legacy: Promise<LegacyEndpoint> | undefined
  let modern: Promise<ModernEndpoint> | undefined
  const unsubscribe = service.skill.onChange(() => {
    streams.announceNewTools()
    modern?.then((endpoint) => endpoint.announceNewTools())
  })

  function loadLegacy(): Promise<LegacyEndpoint> {
    legacy ??= import('./legacy-http.js').then(({ createLegacyEndpoint }) => createLegacyEndpoint(service))
    return legacy
  }

  async function answerPost(request: Incoming, value: unknown, caller: CallContext): Promise<Outgoing> {
    const revision = request.header('mcp-protocol-version')
    // Only the older revisions answer a question with a response.
    if (isResponse(value)) return (await loadLegacy()).answer(request, value, caller)
    if (Array.isArray(value)) checkBatch(value, revision)
    const body = Array.isArray(value) ? value : asMessage(value)
    for (const message of [body].flat()) await reportOperation(service, request, message)
    if (Array.isArray(body) || (claimedRevision(body) === undefined && (revision ?? '') < FIRST_MODERN_REVISION)) {
      return (await loadLegacy()).answer(request, body, caller)
    }
    modern ??= import('./modern-http.js').then(({ createModernEndpoint }) => createModernEndpoint(service))
    return (await modern).answer(request, body, caller)
  }

  async function answer(request: Incoming, caller: CallContext): Promise<Outgoing> {
    let value: unknown
    try {
      const listens = request.method === 'GET' && request.header('accept')?.includes('text/event-stream')
      if (listens && !service.isStatic) return streams.open()
      checkPost(request, service.isStatic ? 'POST' : 'GET, POST')
      value = decodeJson(await request.read(maxBodyBytes))
      return await answerPost(request, value, extend(caller, { trace: traceInHeaders(request.header) }))
    } catch (error) {
      if (error instanceof Refusal) return mcpRefusal(error)
      return jsonAnswer(error instanceof CallError ? 400 : 500, encodeMessage(errorResponse(idOf(value), error)))
    }
  }

  return {
    answer,
    close() {
      unsubscribe()
      streams.close()
      for (const loading of [legacy, modern]) loading?.then((endpoint) => endpoint.close())
    },
  }
}

function checkPost(request: Incoming, allow: string): void {
  if (request.method !== 'POST') {
    throw new Refusal(405, 'This MCP endpoint keeps no sessions: POST a message to it.', { allow })
  }
  if (!/^application\/json\s*(;|$)/i.test(request.header('content-type') ?? '')) {
    throw new Refusal(415, 'Send the header "Content-Type: application/json".')
  }
}

async function reportOperation(service: McpService, request: Incoming, value: unknown): Promise<void> {
  if (!isRecord(value) || typeof value.method !== 'string') return
  const params = value.method === 'tools/call' && isRecord(value.params) ? value.params : {}
  const { name, arguments: args } = params
  if (typeof name !== 'string') await request.onOperation?.({ rpc: value.method })
  else await request.onOperation?.({ rpc: value.method, tool: name, runs: operationNamed(service, name, args) })
}
