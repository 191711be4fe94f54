import { memoize } from '@x-cli/util'
import { routeText } from './discovery/route.js'
import { kindTraits } from './kinds.js'
import type { Callable, Ir, ShortNames, Tool, ToolEffect } from './model.js'
import { deriveShortNames } from './short-names.js'
import type { Step } from './workflow.js'

const isListed = ({ rules }: Tool): boolean => !rules?.workflow_only

/** These tools, without those that only workflows may call. */
export const listedTools = <Kind extends Tool>(tools: Kind[]): Kind[] => tools.filter(isListed)

export const toolsOf = memoize((ir: Ir): Tool[] => [
  ...Object.values(ir.endpoints),
  ...listedTools([...(ir.api_tools ?? []), ...ir.cli_tools, ...ir.workflows]),
])

/** The listed tools of `api_tools`, by their domain. */
export function groupApiTools({ api_tools = [] }: Ir): { name: string; description: string; tools: Tool[] }[] {
  const tools = listedTools(api_tools)
  return [...new Set(tools.map(({ domain }) => domain))].map((name) => ({
    name: name ?? 'tools',
    description: '',
    tools: tools.filter(({ domain }) => domain === name),
  }))
}

const routeIndex = memoize((ir: Ir) => {
  const index = new Map<string, Tool>()
  for (const tool of toolsOf(ir)) {
    const { request } = kindTraits(tool)
    index.set(routeText(tool), tool)
    if (request && !tool.api) index.set(`${request.method} ${request.path}`, tool)
  }
  return index
})

const nameIndex = memoize((ir: Ir) => {
  const index = new Map<string, Tool>()
  for (const key of ['tool_name', 'id'] as const) for (const tool of toolsOf(ir)) index.set(tool[key], tool)
  return index
})

const derivedNames = memoize((ir: Ir) => deriveShortNames(toolsOf(ir)))
const shortNamesOf = (ir: Ir, tool: Callable): ShortNames =>
  tool.short_name ? tool : (derivedNames(ir).get(tool as Tool) ?? {})

/** Also for an IR that was built before there were short names. */
export const shortNameOf = (ir: Ir, tool: Callable): string => shortNamesOf(ir, tool).short_name ?? tool.tool_name

const shortNameIndex = memoize((ir: Ir) => new Map(toolsOf(ir).map((tool) => [shortNameOf(ir, tool), tool])))

/** By id, tool name, `METHOD /path` or short name. For a finished IR: the indexes are built once. */
export const findTool = (ir: Ir, name: string): Tool | undefined =>
  nameIndex(ir).get(name) ?? (name.includes(' ') ? routeIndex(ir).get(name) : undefined) ?? shortNameIndex(ir).get(name)

/** The tools that would each have had this short name. */
export const toolsSharingName = (ir: Ir, name: string): Tool[] =>
  toolsOf(ir).filter((tool) => shortNamesOf(ir, tool).ambiguous_names?.includes(name))

/** Each name by which a call may mean the tool. */
export const listCallNames = (tool: Tool): string[] => [
  tool.id,
  tool.tool_name,
  tool.short_name ?? tool.id,
  routeText(tool),
]

/** For a saved script, which may name it as a caller names any other. */
export const workflowOnlyNamed = (ir: Ir, name: string): Tool | undefined =>
  everyTool(ir).find((tool) => !isListed(tool) && listCallNames(tool).includes(name))

/** All that a workflow or a saved script can be seen to run, at any depth. */
export function reachedTools(ir: Ir, start: Tool): Tool[] {
  const reached = new Set([start])
  for (const tool of reached) for (const id of kindTraits(tool).calls ?? []) reached.add(toolById(ir, id) ?? start)
  return [...reached].slice(1)
}

/** Whether it is known to change nothing: by its method, or on its owner's word. */
export const isReadOnly = ({ effect, presumed }: ToolEffect): boolean => effect === 'read' && !presumed

/** Whether running it twice does no more than running it once. */
export const isIdempotent = (tool: Tool): boolean =>
  isReadOnly(tool) || ['PUT', 'DELETE'].includes(kindTraits(tool).request?.method ?? '')

const idIndex = memoize((ir: Ir) => new Map(everyTool(ir).map((tool) => [tool.id, tool])))

/** Also one that only workflows may call. */
export const toolById = (ir: Ir, id: string): Tool | undefined => idIndex(ir).get(id)

/** The tool that a workflow's step runs. */
export const targetOf = ({ target }: Step, ir: Ir): Tool | undefined => toolById(ir, target)

/** Also those that only workflows may call. */
export const everyTool = memoize((ir: Ir): Tool[] => [
  ...Object.values(ir.endpoints),
  ...(ir.api_tools ?? []),
  ...ir.cli_tools,
  ...ir.workflows,
  ...Object.values(ir.workflow_only ?? {}),
])
