// Where each kind of tool comes from.

import { type Ir, kindTraits, type Schema, type Tool } from '@x-cli/ir'
import { InputError } from '@x-cli/util'
import type { Project } from './load/inputs.js'
import { nameTools } from './names/tool-names.js'
import { outlineDocument } from './openapi/compile.js'
import { withRuleSchemas, withSchemas } from './openapi/with-schemas.js'
import type { SkillOptions } from './options.js'
import { type Reporter, reportFailure, SourceError } from './problems/problem.js'
import { isOfApi, type Outline, type ReadSource, type Toolset } from './toolset.js'

type Source = {
  /** The source is loaded and read only if this option is set. */
  option: keyof SkillOptions
  read: ReadSource
} & (
  | {
      /** It describes a backend, so each entry of `apis` may have it. Joining them renames schemas that clash. */
      role: 'api'
      /** For a kind that holds schemas elsewhere than in `input` and `output`. */
      withSchemas?(tool: Tool, change: (schema: Schema) => Schema): Tool
    }
  /** `calls`: its tools only call others, so it cannot be a skill's only source. */
  | { role: 'local' | 'calls' }
)

/** Sources are read in this order, and each may refer to the tools of those before it. */
const SOURCES: Record<Tool['kind'] | 'graphql', Source> = {
  endpoint: { option: 'openapi', role: 'api', read: outlineDocument, withSchemas },
  // Its tools are endpoints too.
  graphql: {
    option: 'graphql',
    role: 'api',
    read: async (options, project) => (await import('./graphql/compile.js')).outlineGraphql(options, project),
  },
  mcp: {
    option: 'mcp',
    role: 'api',
    read: async (options, project) => (await import('./mcp/compile.js')).outlineMcpServer(options, project),
  },
  cli: {
    option: 'cliTools',
    role: 'local',
    read: async (options, project) => (await import('./cli-spec/compile.js')).outlineCliSpecs(options, project),
  },
  // Workflow files, Arazzo documents and saved scripts.
  workflow: {
    option: 'workflows',
    role: 'calls',
    read: async (...args) => (await import('./workflow/compile.js')).outlineWorkflows(...args),
  },
}

/** Each tool in its place in the IR. */
export function sortTools(tools: readonly Tool[]): Pick<Ir, 'endpoints' | 'api_tools' | 'cli_tools' | 'workflows'> {
  const api_tools = tools.filter((tool) => isOfApi(tool) && !kindTraits(tool).request)
  return {
    endpoints: Object.fromEntries(tools.filter((tool) => tool.kind === 'endpoint').map((tool) => [tool.id, tool])),
    ...(api_tools.length > 0 && { api_tools }),
    cli_tools: tools.filter((tool) => tool.kind === 'cli'),
    workflows: tools.filter((tool) => tool.kind === 'workflow'),
  }
}

export function changeSchemas(tool: Tool, change: (schema: Schema) => Schema): Tool {
  const source = SOURCES[tool.kind]
  if (source.role !== 'api') return tool
  if (source.withSchemas) return source.withSchemas(tool, change)
  const { input, output, rules } = tool
  const changed = { input: change(input), output: output && change(output) }
  return { ...tool, ...changed, ...(rules && { rules: withRuleSchemas(rules, change) }) } as Tool
}

/** The sources of these roles that the options name. */
export const findSources = (options: SkillOptions, ...roles: Source['role'][]): Source[] =>
  Object.values(SOURCES).filter(({ option, role }) => roles.includes(role) && options[option])

export function checkHasSources(options: SkillOptions, reporter: Reporter): void {
  if (options.apis || findSources(options, 'api', 'local').length > 0) return
  reporter.error('no-sources', 'Give "openapi", "graphql", "mcp" or "cliTools".')
}

export async function addSources(
  earlier: Toolset,
  sources: Source[],
  options: SkillOptions,
  project: Project,
): Promise<Toolset> {
  const { reporter } = project
  let toolset = earlier
  for (const { read } of sources) {
    try {
      const outline = await read(options, project, toolset)
      toolset = outline ? await addOutline(toolset, outline, options, reporter) : { ...toolset, isIncomplete: true }
    } catch (error) {
      if (error instanceof InputError && !(error instanceof SourceError)) reporter.error('bad-option', error.message)
      else reportFailure(error, reporter)
      toolset = { ...toolset, isIncomplete: true }
    }
  }
  return toolset
}

/** Every tool gets its name here. */
export async function addOutline(
  earlier: Toolset,
  outline: Outline,
  options: SkillOptions,
  reporter: Reporter,
): Promise<Toolset> {
  const added = await outline.complete(
    nameTools(withFreeNames(outline, earlier, reporter), earlier.tools, options.toolNames),
  )
  return { ...earlier, ...added, tools: [...earlier.tools, ...added.tools] }
}

/** A request names a tool by its id or its tool name, whatever its kind, so no two tools may share either. */
function withFreeNames(outline: Outline, earlier: Toolset, reporter: Reporter): Tool[] {
  const owners = new Map<string, Tool>()
  const claim = (tool: Tool): unknown => owners.set(tool.id, tool).set(tool.tool_name || tool.id, tool)
  earlier.tools.forEach(claim)
  return outline.tools.filter((tool) => {
    const key = owners.has(tool.id) ? 'id' : 'tool_name'
    const owner = owners.get(tool[key])
    if (!owner) return claim(tool)
    const { noun } = kindTraits(owner)
    const message = `There is already ${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun} named "${tool[key]}".`
    if (outline.refuseName) outline.refuseName(tool, key, message)
    else reporter.error('duplicate-name', message)
    return false
  })
}
