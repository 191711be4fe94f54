import path from 'node:path'
import {
  declareInputs,
  fillServerSecrets,
  inferWriteEffect,
  listServerSecrets,
  type McpServer,
  type Schemas,
  shapeOf,
  type ToolEffect,
  type UpstreamTool,
} from '@x-cli/ir'
import type { Connection, ListedTool } from '@x-cli/system/mcp-client'
import { mapChildren } from '@x-cli/util'
import type { Project } from '../load/inputs.js'
import { MAX_FILE_BYTES } from '../load/limits.js'
import { selectTools } from '../openapi/select.js'
import type { McpOptions, SkillOptions } from '../options.js'
import { SourceError } from '../problems/problem.js'
import type { Outline } from '../toolset.js'
import { readSignatures, type Signature } from './schemas.js'
import { readServer } from './server.js'

const MAX_QUOTED_CHARS = 1000
/** A shorter value, such as `read`, is part of too many names to be taken out of a tool list. */
const MIN_LISTED_SECRET = 8

type Listing = Awaited<ReturnType<Connection['list']>>

/** Asks the server for its tools. Undefined if it does not say. */
export async function outlineMcpServer(
  options: SkillOptions,
  project: Project,
): Promise<Outline<UpstreamTool> | undefined> {
  const { reporter } = project
  if (options.baseUrl) reporter.error('invalid-option', 'An MCP server has no "baseUrl". Its address is "mcp.url".')
  const server = readServer(options.mcp as McpOptions, project)
  if (!server) return undefined
  try {
    const { tools, title = null, version = '0.0.0' } = await fetchListing(server, project)
    if (tools.length === 0) reporter.warn('no-operations', 'The MCP server lists no tools.')
    // Some servers list their tools in another order at each start.
    const listed = tools.toSorted((one, other) => (one.name < other.name ? -1 : 1))
    const { signatures, schemas } = readSignatures(listed, project)
    return {
      tools: listed.map((tool, at) => ({ ...readTool(tool, signatures[at] as Signature, schemas, options), server })),
      complete: async (named) => ({
        title,
        defaultTitle: 'MCP tools',
        version,
        schemas,
        ...selectTools([...named.values()], options, reporter),
      }),
    }
  } catch (error) {
    if (!(error instanceof SourceError)) throw error
    reporter.error(error.code, error.message)
    return undefined
  }
}

/** Throws a SourceError. */
async function fetchListing(server: McpServer, { root, inputs }: Project): Promise<Listing> {
  const secrets = listServerSecrets(server).map((name) => process.env[name] as string)
  const redact = (text: string, least = 0): string =>
    secrets.reduce((rest, secret) => (secret.length < least ? rest : rest.replaceAll(secret, '[redacted]')), text)
  const redactAll = (value: unknown): unknown =>
    typeof value === 'string' ? redact(value, MIN_LISTED_SECRET) : mapChildren(value, redactAll)
  const filled = fillServerSecrets(server, process.env)
  if ('url' in filled && !(/^https?:/i.test(filled.url) && URL.canParse(filled.url)))
    throw new SourceError('invalid-option', 'In "mcp": "url" must be an http or https URL.')
  if ('command' in filled) {
    filled.cwd = path.resolve(root, filled.cwd ?? '.')
    // The server's code is watched, but not the data that it is pointed at.
    for (const file of filled.project_paths ?? [])
      if (/\.([cm]?[jt]s|py)$/.test(file)) inputs.files.add(path.resolve(root, file))
  }
  const connection = (await import('@x-cli/system/mcp-client')).createConnection(filled, MAX_FILE_BYTES)
  try {
    await connection.open()
    return redactAll(await connection.list()) as Listing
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

function readTool(
  tool: ListedTool,
  { input, output }: Signature,
  schemas: Schemas,
  options: SkillOptions,
): Omit<UpstreamTool, 'server'> {
  const { name, description = tool.title ?? tool.annotations?.title } = tool
  const { properties, required } = shapeOf(input, schemas)
  const names = new Set([...properties.keys(), ...required])
  return {
    kind: 'mcp',
    id: name,
    tool_name: '',
    name,
    domain: 'tools',
    description: description?.trim() || null,
    ...readEffect(tool, options.trustDocument),
    ...declareInputs(
      [...names].map((each) => ({ name: each, schema: properties.get(each) ?? {}, required: required.has(each) })),
    ),
    output,
  }
}

/** Annotations are a stranger's word, so without trust they can only make a tool stricter. */
function readEffect({ name, description, annotations = {} }: ListedTool, isTrusted = false): ToolEffect {
  const { readOnlyHint, destructiveHint } = annotations
  // MCP gives `destructiveHint` no meaning for a tool that only reads.
  if (isTrusted && readOnlyHint) return { effect: 'read' }
  if (destructiveHint && !readOnlyHint) return { effect: 'delete' }
  return isTrusted && destructiveHint === false ? { effect: 'write' } : inferWriteEffect([name], description ?? null)
}
