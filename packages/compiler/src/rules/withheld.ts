import { everyTool, type Ir, kindTraits, shortNameOf, successResponse, type Tool, withholdsFile } from '@x-cli/ir'
import { kindOf } from '@x-cli/wire'
import type { Reporter } from '../problems/problem.js'

const MAX_NAMED = 20

/** The runtime withholds a reply that a mask cannot look into. The owner should hear of that before an agent does. */
export function warnOfWithheld(ir: Ir, reporter: Reporter): void {
  const names = everyTool(ir)
    .filter(isWithheld)
    .map((tool) => tool.operation_id ?? shortNameOf(ir, tool))
  if (names.length === 0) return
  const more = names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : ''
  reporter.warn(
    'unmaskable-reply',
    `A mask cannot look into a text or a file, so those are withheld from ${names.slice(0, MAX_NAMED).join(', ')}${more}. ` +
      'Give a tool "mask: []" under its own key if its reply holds nothing to mask.',
  )
}

function isWithheld(tool: Tool): boolean {
  const { request } = kindTraits(tool)
  const type = request ? successResponse(request)?.content_type : tool.output?.type === 'string' && 'text/plain'
  if (!type || type.startsWith('*/') || ['json', 'lines', 'events'].includes(kindOf(type))) return false
  return withholdsFile(tool, type)
}
