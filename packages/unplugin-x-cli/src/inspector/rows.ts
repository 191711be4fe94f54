import { byKind, findTool, type Ir, routeOf, shortNameOf, type Tool, toolById, toolSummary } from '@x-cli/ir'
import type { ToolRow } from './protocol.js'

/** Also one that only workflows may call. */
export const anyTool = (ir: Ir, name: string): Tool | undefined => findTool(ir, name) ?? toolById(ir, name)

export const captionOf = byKind<Pick<ToolRow, 'verb' | 'label' | 'group'>>({
  endpoint: (tool) => ({
    verb: tool.method,
    label: routeOf(tool).path,
    group: tool.rules?.workflow_only ? 'Only for workflows' : tool.domain,
  }),
  workflow: ({ id }) => ({ verb: 'FLOW', label: id, group: 'Workflows' }),
  cli: ({ id }) => ({ verb: 'CLI', label: id, group: 'CLI tools' }),
  script: () => ({ verb: 'JS', label: 'Script', group: 'Scripts' }),
})

export const rowOf = (ir: Ir, tool: Tool): ToolRow => ({
  id: tool.id,
  shortName: shortNameOf(ir, tool),
  kind: tool.kind,
  summary: toolSummary(tool),
  ...captionOf(tool),
})
