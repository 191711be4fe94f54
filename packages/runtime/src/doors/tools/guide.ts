// What a host puts before the model. Codex shows only its first line, and Claude Code its first 2,048 characters.
import { findTool, GUIDE_TOOL, type Ir } from '@x-cli/ir'
import { type FixedTool, found } from './fixed-tools.js'

const MAX_TITLE_CHARS = 100
/** A guide of one line this short reaches the model in every host. */
const MAX_INLINE_CHARS = 1500
const GUIDE_NAME = 'read_guide'

const isShort = (guide: string): boolean => guide.length <= MAX_INLINE_CHARS && !guide.includes('\n')

/** Only a guide that a host may cut needs a tool. A tool of the skill's own keeps its name. */
export function listGuideTool(ir: Ir): Record<string, FixedTool> {
  const guide = ir.instructions?.trim()
  if (!guide || isShort(guide) || findTool(ir, GUIDE_NAME)) return {}
  return { [GUIDE_NAME]: { ...GUIDE_TOOL, run: async () => found(guide, () => guide) } }
}

export function renderInstructions(ir: Ir, usage: string): string {
  const head = `Tools for ${ir.title.replace(/\s+/g, ' ').slice(0, MAX_TITLE_CHARS)}.${usage}`
  const guide = ir.instructions?.trim()
  if (!guide) return head
  if (isShort(guide)) return `${head} ${guide}`
  if (!listGuideTool(ir)[GUIDE_NAME]) return `${head}\n\n${guide}`
  return `${head} The team's guide follows. Unless you see it down to "End of guide", call ${GUIDE_NAME} first.\n\n${guide}\n\nEnd of guide.`
}
