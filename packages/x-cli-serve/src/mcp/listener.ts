import type { IncomingMessage, ServerResponse } from 'node:http'
import type { ServedSkill } from '@x-cli/runtime'
import { createMcpEndpoint } from '@x-cli/runtime/mcp'
import { nodeIncoming, sendAnswer } from '../host/exchange.js'
import { folderPages } from './folder-pages.js'

export interface McpListener {
  /** Resolves once its call has ended, which may be after the client has left. */
  (req: IncomingMessage, res: ServerResponse): Promise<void>
  /** Ends the calls in flight, the streams of notifications, and the subscription to the skill. */
  close(): void
}

/** MCP for a Node server, such as a bundler's. Whoever mounts it checks Host and Origin. */
export function createMcpListener(skill: ServedSkill): McpListener {
  const { answer, close } = createMcpEndpoint({ skill, folderPages })
  async function listen(req: IncomingMessage, res: ServerResponse): Promise<void> {
    const outgoing = await answer(nodeIncoming(req, res), {})
    await sendAnswer(res, outgoing)
    await outgoing.finished
  }
  return Object.assign(listen, { close })
}
