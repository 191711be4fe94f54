import path from 'node:path'
import { inferWriteEffect, type Schemas, type ToolEffect, type UpstreamTool } from '@x-cli/ir'
import type { ListedTool } from '@x-cli/system/mcp-client'
import { declareFields } from '../authored/fields-in-schema.js'
import type { Project } from '../load/inputs.js'
import { selectTools } from '../names/select.js'
import type { McpOptions, SkillOptions } from '../options.js'
import type { Outline } from '../toolset.js'
import { digestTools, fetchListing } from './listing.js'
import { readSignatures, type Signature } from './schemas.js'
import { readServer } from './server.js'

/** Asks the server for its tools. Undefined if the option has a mistake. */
export async function outlineMcpServer(
  options: SkillOptions,
  project: Project,
): Promise<Outline<UpstreamTool> | undefined> {
  const { reporter } = project
  if (options.baseUrl) reporter.error('invalid-option', 'An MCP server has no "baseUrl". Its address is "mcp.url".')
  const server = readServer(options.mcp as McpOptions, project)
  if (!server) return undefined
  // The server's code is watched, but not the data that it is pointed at.
  const paths = ('command' in server && server.project_paths) || []
  for (const file of paths.filter((each) => /\.([cm]?[jt]s|py)$/.test(each)))
    project.inputs.files.add(path.resolve(project.root, file))
  const { tools, title = null, version = '0.0.0' } = await fetchListing(server, project.root)
  if (tools.length === 0) reporter.warn('no-operations', 'The MCP server lists no tools.')
  const digests = digestTools(tools)
  const { signatures, schemas } = readSignatures(tools, project)
  return {
    tools: tools.map((tool, at) => ({
      ...readTool(tool, signatures[at] as Signature, schemas, options),
      server,
      digests: digests.get(tool.name) as UpstreamTool['digests'],
    })),
    async complete(named) {
      const { kept, excluded } = selectTools([...named.values()], options, reporter)
      return { title, defaultTitle: 'MCP tools', version, schemas, tools: [...kept], excluded }
    },
  }
}

function readTool(
  tool: ListedTool,
  { input, output }: Signature,
  schemas: Schemas,
  options: SkillOptions,
): Omit<UpstreamTool, 'server' | 'digests'> {
  const { name, description = tool.title ?? tool.annotations?.title } = tool
  return {
    kind: 'mcp',
    id: name,
    tool_name: '',
    name,
    domain: 'tools',
    description: description?.trim() || null,
    ...readEffect(tool, options.trustDocument),
    ...declareFields(input, schemas),
    output,
  }
}

/** The server wrote its annotations, so without `trustDocument` they can only make a tool stricter. */
function readEffect({ name, description, annotations = {} }: ListedTool, isTrusted = false): ToolEffect {
  const { readOnlyHint, destructiveHint } = annotations
  // MCP gives `destructiveHint` no meaning for a tool that only reads.
  if (isTrusted && readOnlyHint) return { effect: 'read' }
  if (destructiveHint && !readOnlyHint) return { effect: 'delete' }
  return isTrusted && destructiveHint === false ? { effect: 'write' } : inferWriteEffect([name], description ?? null)
}
