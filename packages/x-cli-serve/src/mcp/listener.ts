import type { IncomingMessage, ServerResponse } from 'node:http'
import type { ServedSkill } from '@x-cli/runtime'
import { createMcpEndpoint } from '@x-cli/runtime/mcp'
import { nodeIncoming, sendAnswer } from '../host/exchange.js'
import { folderPages } from './folder-pages.js'

export interface McpListener {
  (req: IncomingMessage, res: ServerResponse): Promise<void>
  /** Ends the streams of notifications, and the subscription to the skill. */
  close(): void
}

/** MCP for a Node server, such as a bundler's. Whoever mounts it checks Host and Origin. */
export function createMcpListener(skill: ServedSkill): McpListener {
  const { answer, close } = createMcpEndpoint({ skill, folderPages })
  const listen = async (req: IncomingMessage, res: ServerResponse): Promise<void> =>
    sendAnswer(res, await answer(nodeIncoming(req, res), {}))
  return Object.assign(listen, { close })
}
