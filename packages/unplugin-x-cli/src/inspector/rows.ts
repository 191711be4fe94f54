import { findTool, type Ir, routeOf, shortNameOf, type Tool, toolById, toolSummary } from '@x-cli/ir'
import type { ToolRow } from './protocol.js'

/** Also one that only workflows may call. */
export const anyTool = (ir: Ir, name: string): Tool | undefined => findTool(ir, name) ?? toolById(ir, name)

export function rowOf(ir: Ir, tool: Tool): ToolRow {
  const common = { id: tool.id, shortName: shortNameOf(ir, tool), kind: tool.kind, summary: toolSummary(tool) }
  if (tool.kind === 'endpoint') {
    const group = tool.rules?.workflow_only ? 'Only for workflows' : tool.domain
    return { ...common, verb: tool.method, label: routeOf(tool).path, group }
  }
  const isWorkflow = tool.kind === 'workflow'
  return { ...common, verb: isWorkflow ? 'FLOW' : 'CLI', label: tool.id, group: isWorkflow ? 'Workflows' : 'CLI tools' }
}
