import { mapValues } from '@x-cli/util'
import type { ErrorCode } from './errors.js'
import { evaluateTemplate, parseText, type Template, templateReferences } from './expression/template.js'
import type { Inputs } from './inputs.js'
import type { Ir, ToolBase } from './model.js'

/** A tool of an upstream MCP server, as the build found it. */
export interface UpstreamTool extends ToolBase, Inputs {
  kind: 'mcp'
  /** The server's own name for it. */
  name: string
  server: McpServer
  /** Of its entry in the server's list, and of all the names there, for `x doctor` to notice a change. */
  digests: { own: string; names: string }
}

/** As configured. The texts of `args`, `env`, `url` and `headers` may read `$secret.NAME`. */
export type McpServer = { timeout_ms?: number } & (
  | {
      command: string
      args: string[]
      env: Record<string, string>
      /** From the project's root, unless it is absolute. */
      cwd?: string
      /** The project's files and folders that it names, from the root. The runtime knows the root by them. */
      project_paths?: string[]
    }
  | { url: string; headers: Record<string, string> }
)

/** What `tools/call` answers. */
export interface McpResult {
  content?: McpContent[]
  structuredContent?: unknown
  isError?: boolean
}

export type McpContent =
  | { type: 'text'; text: string }
  | { type: 'image' | 'audio'; data: string; mimeType: string }
  | { type: 'resource'; resource: { uri: string; mimeType?: string } & ({ text: string } | { blob: string }) }
  | { type: 'resource_link'; uri: string }

/** Why there is no result. Its texts are the server's, and may hold secrets. */
export interface McpFault {
  code: ErrorCode
  /** Ends a sentence that begins with the server. */
  summary: string
  /** The message of its JSON-RPC error. */
  report?: string
  stderr?: string
  /** The server has not acted on the request. */
  isRefused?: boolean
  /** The same, perhaps because it no longer knows the session. */
  isStale?: boolean
}

export const parseServerText = (text: string): Template => parseText(text, ['secret'])

function mapServerTexts(server: McpServer, change: (text: string) => string): McpServer {
  return 'url' in server
    ? { ...server, url: change(server.url), headers: mapValues(server.headers, change) }
    : { ...server, args: server.args.map(change), env: mapValues(server.env, change) }
}

export const listServerTexts = (server: McpServer): string[] =>
  'url' in server ? [server.url, ...Object.values(server.headers)] : [...server.args, ...Object.values(server.env)]

export const listServerSecrets = (server: McpServer): string[] =>
  listServerTexts(server)
    .flatMap((text) => templateReferences(parseServerText(text)))
    .flatMap(({ path: [, name] }) => name ?? [])

/** The server with the values of its secrets in their places. */
export const fillServerSecrets = (server: McpServer, secret: Record<string, string | undefined>): McpServer =>
  mapServerTexts(server, (text) => String(evaluateTemplate(parseServerText(text), { secret })))

/** One for each tool, so a server may occur many times. */
export const listMcpServers = ({ api_tools = [] }: Pick<Ir, 'api_tools'>): McpServer[] =>
  api_tools.flatMap((tool) => (tool.kind === 'mcp' ? tool.server : []))
