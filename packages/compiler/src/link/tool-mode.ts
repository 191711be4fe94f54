import { type Ir, reachableNames, toolsOf } from '@x-cli/ir'
import type { SkillOptions } from '../options.js'

const MAX_LISTED_TOOLS = 40
/** About 25,000 tokens. */
const MAX_LISTED_CHARACTERS = 100_000
/** About 1,500 tokens, which is what a whole job costs by search and a script. */
const MAX_LEAN_CHARACTERS = 6000
/** Search mode lists this many itself. */
const FEW_TOOLS = 6
/** A listed tool's name, its route and `_select`. */
const TOOL_OVERHEAD = 300

/** `all` while a list of every tool is short enough for a model to carry through a conversation. */
export function chooseToolModes(ir: Ir, chosen: SkillOptions['tools']): Pick<Ir, 'tool_mode' | 'lean_tool_mode'> {
  if (chosen === 'all' || chosen === 'search') return { tool_mode: chosen }
  const tools = toolsOf(ir)
  if (tools.length > MAX_LISTED_TOOLS) return { tool_mode: 'search' }
  let size = 0
  for (const tool of tools) {
    const schema = tool.input
    const reached = [...reachableNames([schema], ir.schemas)].map((name) => ir.schemas[name])
    size += JSON.stringify([schema, reached]).length
  }
  if (size > MAX_LISTED_CHARACTERS) return { tool_mode: 'search' }
  const isLong = tools.length > FEW_TOOLS && size + tools.length * TOOL_OVERHEAD > MAX_LEAN_CHARACTERS
  return { tool_mode: 'all', ...(isLong && { lean_tool_mode: 'search' }) }
}
