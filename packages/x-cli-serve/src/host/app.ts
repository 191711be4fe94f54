import type { IncomingMessage, ServerResponse } from 'node:http'
import type { CallContext, ServedSkill } from '@x-cli/runtime'
import type { ServeFlags } from '../flags.js'
import { HTTP_DEFAULTS } from './defaults.js'
import { Refusal } from './refusal.js'

/** What the host guards: MCP or the gateway. */
export interface App {
  /** Where a client starts. */
  entryPath: string
  /** Resolves when the call is answered, or has become a stream of notifications. */
  handle(req: IncomingMessage, res: ServerResponse, context: CallContext): Promise<void>
  /** A refusal in the form that this app's clients read. */
  bodyOf(refusal: Refusal): object
  /** Ends the streams of notifications. */
  close?(): void
}

const MCP_PATH = '/mcp'

export const pathOf = ({ url = '/' }: IncomingMessage): string => url.split('?', 1)[0] as string

export async function createApp(skill: ServedSkill, flags: ServeFlags): Promise<App> {
  const { maxBodyBytes = HTTP_DEFAULTS.maxBodyBytes, tools } = flags
  if (flags.agentic) {
    const { createGatewayListener } = await import('../agentic/node.js')
    return {
      entryPath: '/api/llms.txt',
      handle: createGatewayListener(skill, { maxBodyBytes }),
      bodyOf: ({ code, message, status }) => ({ data: null, error: { code, message }, meta: { status }, relates: [] }),
    }
  }
  const { createMcpHandler, refusalBody } = await import('../mcp/http.js')
  const handler = createMcpHandler(skill, { maxBodyBytes, tools })
  return {
    entryPath: MCP_PATH,
    handle(req, res, context) {
      if (pathOf(req).replace(/\/$/, '') === MCP_PATH) return handler(req, res, context)
      throw new Refusal(404, `MCP is served at ${MCP_PATH}.`)
    },
    bodyOf: refusalBody,
    close: handler.close,
  }
}
