// Where each kind of tool comes from.

import type { Tool } from '@x-cli/ir'
import type { Project } from './load/inputs.js'
import { nameTools } from './names/tool-names.js'
import { outlineDocument } from './openapi/compile.js'
import type { SkillOptions } from './options.js'
import type { Reporter } from './problems/problem.js'
import type { Outline, ReadSource, Toolset } from './toolset.js'

export interface Source {
  /** The source is loaded and read only if this option is set. */
  option: keyof SkillOptions
  /** `api`: it describes a backend, so each entry of `apis` may have it. `calls`: its tools only call others. */
  role: 'api' | 'local' | 'calls'
  /** Where the IR keeps its tools. */
  list: 'endpoints' | 'cli_tools' | 'workflows'
  /** What a message calls one of its tools. */
  noun: string
  read: ReadSource
}

/** Sources are read in this order, and each may refer to the tools of those before it. */
export const SOURCES: Record<Tool['kind'], Source> = {
  endpoint: { option: 'openapi', role: 'api', list: 'endpoints', noun: 'an endpoint', read: outlineDocument },
  cli: {
    option: 'cliTools',
    role: 'local',
    list: 'cli_tools',
    noun: 'a CLI tool',
    read: async (options, project) => (await import('./cli-spec/compile.js')).outlineCliSpecs(options, project),
  },
  workflow: {
    option: 'workflows',
    role: 'calls',
    list: 'workflows',
    noun: 'a workflow',
    read: async (...args) => (await import('./workflow/compile.js')).outlineWorkflows(...args),
  },
}

/** The sources of these roles that the options name. */
export const findSources = (options: SkillOptions, ...roles: Source['role'][]): Source[] =>
  Object.values(SOURCES).filter(({ option, role }) => roles.includes(role) && options[option])

export function checkHasSources(options: SkillOptions, reporter: Reporter): void {
  if (options.apis || findSources(options, 'api', 'local').length > 0) return
  reporter.error('no-sources', 'Give "openapi", "cliTools", or both.')
}

export async function addSources(
  earlier: Toolset,
  sources: Source[],
  options: SkillOptions,
  project: Project,
): Promise<Toolset> {
  let toolset = earlier
  for (const { read } of sources) {
    toolset = await addOutline(toolset, await read(options, project, toolset), options, project.reporter)
  }
  return toolset
}

/** Every tool gets its name here. */
export async function addOutline(
  earlier: Toolset,
  outline: Outline | undefined,
  options: SkillOptions,
  reporter: Reporter,
): Promise<Toolset> {
  const added = await outline?.complete(
    nameTools(withFreeNames(outline, earlier, reporter), earlier.tools, options.toolNames),
  )
  if (!added) return { ...earlier, isIncomplete: true }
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
    const message = `There is already ${SOURCES[owner.kind].noun} named "${tool[key]}".`
    if (outline.refuseName) outline.refuseName(tool, key, message)
    else reporter.error('duplicate-name', message)
    return false
  })
}
