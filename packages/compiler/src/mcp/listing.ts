import path from 'node:path'
import { fillServerSecrets, listServerSecrets, type McpServer, type UpstreamTool } from '@x-cli/ir'
import type { Connection, ListedTool } from '@x-cli/system/mcp-client'
import { mapChildren } from '@x-cli/util'
import { MAX_FILE_BYTES } from '../load/limits.js'
import { observeSlow } from '../load/observe.js'
import { digest } from '../names/tool-names.js'
import { SourceError } from '../problems/problem.js'

const MAX_QUOTED_CHARS = 1000
/** A shorter value, such as `read`, is part of too many names to be taken out of a tool list. */
const MIN_LISTED_SECRET = 8

type Listing = Awaited<ReturnType<Connection['list']>>

/** Asks a server for its tools, sorted. A relative `cwd` starts at `root`. Throws a SourceError. */
export const fetchListing = (server: McpServer, root: string, env = process.env): Promise<Listing> =>
  observeSlow('tools', [server, root], () => requestListing(server, root, env))

async function requestListing(server: McpServer, root: string, env: NodeJS.ProcessEnv): Promise<Listing> {
  const secrets = listServerSecrets(server).map((name) => env[name] as string)
  const redact = (text: string, least = 0): string =>
    secrets.reduce((rest, secret) => (secret.length < least ? rest : rest.replaceAll(secret, '[redacted]')), text)
  const redactAll = (value: unknown): unknown =>
    typeof value === 'string' ? redact(value, MIN_LISTED_SECRET) : mapChildren(value, redactAll)
  const filled = fillServerSecrets(server, env)
  if ('url' in filled && !(/^https?:/i.test(filled.url) && URL.canParse(filled.url)))
    throw new SourceError('invalid-option', 'In "mcp": "url" must be an http or https URL.')
  if ('command' in filled) filled.cwd = path.resolve(root, filled.cwd ?? '.')
  const connection = (await import('@x-cli/system/mcp-client')).createConnection(filled, MAX_FILE_BYTES)
  try {
    await connection.open()
    const listing = redactAll(await connection.list()) as Listing
    // Some servers list their tools in another order at each start.
    return { ...listing, tools: listing.tools.toSorted((one, other) => (one.name < other.name ? -1 : 1)) }
  } catch (error) {
    const { summary, report, stderr } = connection.explain(error)
    const name = 'url' in filled ? `at ${new URL(filled.url).host}` : `"${filled.command}"`
    const said = redact(report ?? stderr ?? '')
      .trim()
      .slice(-MAX_QUOTED_CHARS)
    throw new SourceError('mcp-failed', `${redact(`The MCP server ${name}`)} ${summary}${said ? `:\n${said}` : '.'}`)
  } finally {
    await connection.close()
  }
}

const digestJson = (value: unknown): string => digest(JSON.stringify(value)).slice(0, 12)

/** By each tool's name. */
export function digestTools(tools: ListedTool[]): Map<string, UpstreamTool['digests']> {
  const names = digestJson(tools.map(({ name }) => name))
  return new Map(
    tools.map(({ name, description, inputSchema, outputSchema, annotations }) => [
      name,
      { names, own: digestJson([description, inputSchema, outputSchema, annotations]) },
    ]),
  )
}
