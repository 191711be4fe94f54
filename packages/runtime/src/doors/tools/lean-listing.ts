// How tools are listed under lean: by their short names, and without what a model does not read.
import { findTool, type Ir, mcpTool, shortNameOf, type Tool, toolsOf, toShortArguments } from '@x-cli/ir'
import { memoize } from '@x-cli/util'

type Listed = Pick<ReturnType<typeof mcpTool>, 'name' | 'description' | 'annotations'> & {
  inputSchema: { type: 'object' }
}

/** Hosts take no dot in a name. Where that makes it another tool's, the released name stands. */
export function listedName(ir: Ir, tool: Tool): string {
  const name = shortNameOf(ir, tool).replace('.', '_')
  return (findTool(ir, name) ?? tool) === tool ? name : tool.tool_name
}

export const toolsByListedName = memoize((ir: Ir) => new Map(toolsOf(ir).map((tool) => [listedName(ir, tool), tool])))

export function leanTool(ir: Ir, tool: Tool): ReturnType<typeof withoutDefaults> {
  const whole = mcpTool(ir, tool)
  const { properties, required } = whole.inputSchema
  const shortNames = (names: string[]): string[] =>
    Object.keys(toShortArguments(tool, Object.fromEntries(names.map((name) => [name, true]))))
  const inputSchema = {
    ...whole.inputSchema,
    properties: toShortArguments(tool, properties),
    ...(required && { required: shortNames(required) }),
  }
  return withoutDefaults({ ...whole, name: listedName(ir, tool), inputSchema })
}

/** Without a title, and without the hints that MCP assumes anyway. */
export function withoutDefaults({ name, description, inputSchema, annotations }: Listed): Omit<Listed, 'annotations'> {
  const hints = annotations.readOnlyHint
    ? { readOnlyHint: true }
    : annotations.idempotentHint && { idempotentHint: true }
  return { name, description, inputSchema, ...(hints && { annotations: hints }) }
}
