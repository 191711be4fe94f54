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

function indexOf(tools: Tool[]): Map<string, Tool> {
  const index = new Map<string, Tool>()
  for (const tool of tools) {
    if (tool.kind !== 'endpoint') continue
    index.set(`${tool.method} ${tool.path}`, tool)
    if (tool.operation_id && !index.has(tool.operation_id)) index.set(tool.operation_id, tool)
  }
  for (const tool of tools) if (tool.short_name && !index.has(tool.short_name)) index.set(tool.short_name, tool)
  for (const key of ['tool_name', 'id'] as const) for (const tool of tools) index.set(tool[key], tool)
  return index
}
