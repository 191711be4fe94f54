import { fittedInputSchema, type Ir, mcpTool, perPart, toolsOf } from '@x-cli/ir'
import type { OutputFile } from '../output-file.js'
import { type EmitContext, RUNTIME_PATH } from './context.js'
import { scriptsFolder } from './scripts-folder.js'
import { toolListFile, warnOfShortenedSchemas, withJsonField } from './tool-list.js'

/** The latest revision that begins with `initialize`. The server negotiates the others. */
const PROTOCOL_VERSION = '2025-11-25'

export function emitMcp(ir: Ir, context: EmitContext): OutputFile[] {
  const tools = toolsOf(ir).map((tool) => mcpToolJson(ir, tool))
  warnOfShortenedSchemas(ir, context.reporter)
  const server = {
    protocol_version: PROTOCOL_VERSION,
    server_info: { name: ir.name, version: ir.version },
    capabilities: { tools: { list_changed: true } },
    command: 'node',
    args: [RUNTIME_PATH, '--mcp'],
  }
  return [
    { path: 'mcp-tools.json', content: toolListFile(tools) },
    { path: 'mcp-server.json', content: `${JSON.stringify(server, null, 2)}\n` },
    ...scriptsFolder(ir, context),
  ]
}

export const mcpToolJson = perPart((ir, tool): string =>
  withJsonField({ ...mcpTool(ir, tool), inputSchema: undefined }, 'inputSchema', fittedInputSchema(ir, tool).json),
)
