import type { Ir, Tool } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'

export interface ToolFinder {
  /** By id, tool name, operationId, short name or `GET /path`. */
  find(name: string): Tool | undefined
  /** Why a name finds nothing. */
  whyNot(name: string): string
}

export const allTools = (ir: Ir): Tool[] => [...Object.values(ir.endpoints), ...ir.cli_tools, ...ir.workflows]

export function toolFinder(ir: Ir): ToolFinder {
  let index: Map<string, Tool> | undefined
  const names = (): Map<string, Tool> => {
    index ??= indexOf(allTools(ir))
    return index
  }
  return {
    find: (name) =>
      names().get(name) ?? names().get(name.trim().replace(/^(\w+)\s+\//, (_, verb) => `${verb.toUpperCase()} /`)),
    whyNot: (name) => `There is no tool ${JSON.stringify(name)} in the skill.${didYouMean(name, names().keys())}`,
  }
}

/** What a document says of its operations means those of its own API. */
export function scopedTo(tool: Tool, tools: ToolFinder): ToolFinder {
  const api = tool.kind === 'endpoint' && tool.api
  if (!api) return tools
  const find: ToolFinder['find'] = (name) =>
    tools.find(name.includes(' /') ? name.replace(' /', ` /${api}/`) : `${api}.${name}`) ?? tools.find(name)
  return { ...tools, find }
}

function indexOf(tools: Tool[]): Map<string, Tool> {
  const index = new Map<string, Tool>()
  for (const tool of tools) {
    if (tool.kind !== 'endpoint') continue
    index.set(`${tool.method} ${tool.api ? `/${tool.api}` : ''}${tool.path}`, tool)
    const name = tool.operation_id && (tool.api ? `${tool.api}.${tool.operation_id}` : tool.operation_id)
    if (name && !index.has(name)) index.set(name, tool)
  }
  for (const tool of tools) if (tool.short_name && !index.has(tool.short_name)) index.set(tool.short_name, tool)
  for (const key of ['tool_name', 'id'] as const) for (const tool of tools) index.set(tool[key], tool)
  return index
}
