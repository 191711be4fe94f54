import type { CallContext, ServedSkill } from '@x-cli/runtime'
import { type Incoming, type Outgoing, Refusal } from '@x-cli/runtime/http'
import type { ServeFlags } from '../flags.js'
import { folderPages } from '../mcp/folder-pages.js'

/** What the host guards: MCP or the gateway. */
export interface App {
  skill: ServedSkill
  door: CallContext['door']
  /** Where a client starts. */
  entryPath: string
  /** May throw a Refusal. */
  answer(request: Incoming, caller: CallContext): Promise<Outgoing>
  /** A refusal in the form that this app's clients read. */
  refuse(refusal: Refusal): Outgoing
  /** Ends the calls in flight and the streams of notifications. */
  close?(): void
}

const MCP_PATH = '/mcp'

export const pathOf = (target = '/'): string => target.split('?', 1)[0] as string

export async function createApp(
  skill: ServedSkill,
  { agentic, maxBodyBytes, tools, maxSchemaBytes, scripts }: ServeFlags,
): Promise<App> {
  if (agentic) {
    const { ENTRY_PATH, gatewayRefusal, notDescribed, route } = await import('@x-cli/runtime/gateway')
    return {
      skill,
      door: 'gateway',
      entryPath: ENTRY_PATH,
      answer: async (request, caller) =>
        route(skill.catalogue, request, { maxBodyBytes, scripts })?.(caller) ?? notDescribed(),
      refuse: gatewayRefusal,
    }
  }
  const { createMcpEndpoint, mcpRefusal } = await import('@x-cli/runtime/mcp')
  const endpoint = createMcpEndpoint({ skill, tools, maxSchemaBytes, scripts, folderPages }, maxBodyBytes)
  return {
    skill,
    door: 'mcp',
    entryPath: MCP_PATH,
    answer(request, caller) {
      if (pathOf(request.target).replace(/\/$/, '') === MCP_PATH) return endpoint.answer(request, caller)
      throw new Refusal(404, `MCP is served at ${MCP_PATH}.`)
    },
    refuse: mcpRefusal,
    close: endpoint.close,
  }
}
