// The one MCP server: every revision and every transport gets its tools from here.
import { type Implementation, McpServer, ProtocolError, ProtocolErrorCode, Server } from '@modelcontextprotocol/server'
import type { CallContext } from '../../core/types.js'
import { instructions, listTools } from '../tools/toolset.js'
import { callTool } from './call.js'
import { type Asking, askByRepeating } from './elicit.js'
import type { McpService } from './service.js'

function serverInfo({ skill }: McpService): Implementation {
  const { name, title, version } = skill.catalogue.ir
  return { name, title, version }
}

/** `asking` is how this client's user can be asked, if at all. */
export function createServer(service: McpService, caller: CallContext, asking?: Asking): Server {
  const server = new Server(serverInfo(service), { instructions: instructions(service) })
  addTools(server, service, caller, asking)
  return server
}

/** For revision 2026-07-28, whose clients can also load the skill's pages. */
export async function createServerWithSkills(service: McpService, caller: CallContext): Promise<McpServer> {
  const { skillsExtension } = await import('./skills-extension.js')
  const extensions = [skillsExtension(service, caller)]
  const mcp = new McpServer(serverInfo(service), { instructions: instructions(service), extensions })
  addTools(mcp.server, service, caller, askByRepeating)
  return mcp
}

/** McpServer's own tools want a validator for each; the catalogue has those. */
function addTools(server: Server, service: McpService, caller: CallContext, asking: Asking | undefined): void {
  server.registerCapabilities({ tools: { listChanged: !service.isStatic } })
  // The list is one page, since some hosts never ask for a second.
  server.setRequestHandler('tools/list', ({ params }) => {
    if (!params?.cursor) return { tools: listTools(service, caller) }
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, 'Unknown cursor: the list of tools has one page.')
  })
  server.setRequestHandler('tools/call', ({ params }, { mcpReq }) =>
    callTool(service, params, mcpReq, caller, asking?.(mcpReq, server)),
  )
}
