import path from 'node:path'
import { declareInputs, inferWriteEffect, type Schemas, shapeOf, type ToolEffect, type UpstreamTool } from '@x-cli/ir'
import type { ListedTool } from '@x-cli/system/mcp-client'
import type { Project } from '../load/inputs.js'
import { selectTools } from '../openapi/select.js'
import type { McpOptions, SkillOptions } from '../options.js'
import { SourceError } from '../problems/problem.js'
import type { Outline } from '../toolset.js'
import { digestTools, fetchListing } from './listing.js'
import { readSignatures, type Signature } from './schemas.js'
import { readServer } from './server.js'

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

function readTool(
  tool: ListedTool,
  { input, output }: Signature,
  schemas: Schemas,
  options: SkillOptions,
): Omit<UpstreamTool, 'server' | 'digests'> {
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
