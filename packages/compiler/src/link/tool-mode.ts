import { type Ir, reachableNames, type ToolMode, toolsOf } from '@x-cli/ir'

const MAX_LISTED_TOOLS = 40
/** About 25,000 tokens. */
const MAX_LISTED_CHARACTERS = 100_000

/** `all` while a list of every tool is short enough for a model to carry through a conversation. */
export function automaticToolMode(ir: Ir): ToolMode {
  const tools = toolsOf(ir)
  if (tools.length > MAX_LISTED_TOOLS) return 'search'
  let size = 0
  for (const tool of tools) {
    const schema = tool.input
    const reached = [...reachableNames([schema], ir.schemas)].map((name) => ir.schemas[name])
    size += JSON.stringify([schema, reached]).length
  }
  return size > MAX_LISTED_CHARACTERS ? 'search' : 'all'
}
