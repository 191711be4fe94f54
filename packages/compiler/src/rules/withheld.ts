import { byKind, everyTool, type Ir, shortNameOf, successResponse, type Tool, withholdsFile } from '@x-cli/ir'
import { listFirst } from '@x-cli/util'
import { kindOf } from '@x-cli/wire'
import { lookup } from 'mrmime'
import type { Reporter } from '../problems/problem.js'

const MAX_NAMED = 20

/** The runtime withholds a reply that a mask cannot look into. The owner should hear of that before an agent does. */
export function warnOfWithheld(ir: Ir, reporter: Reporter): void {
  const names = everyTool(ir)
    .filter((tool) => isWithheld(tool))
    .map((tool) => tool.operation_id ?? shortNameOf(ir, tool))
  if (names.length === 0) return
  reporter.warn(
    'unmaskable-reply',
    `A mask cannot look into a text or a file, so those are withheld from ${listFirst(names, MAX_NAMED)}. ` +
      'Only a short, plain phrase passes. Give a tool "mask: []" under its own key if its reply holds nothing to mask.',
  )
}

const isWithheld = byKind<boolean>({
  endpoint(tool) {
    const type = successResponse(tool)?.content_type
    if (!type || type.startsWith('*/') || ['json', 'lines', 'events'].includes(kindOf(type))) return false
    return withholdsFile(tool, type)
  },
  cli(tool) {
    if (tool.format !== 'file') return (tool.format === 'lines' || givesText(tool)) && withholdsFile(tool)
    // Only a name that the author wrote out can show that the file is a picture, which a mask lets pass.
    const name = tool.filename && 'literal' in tool.filename ? String(tool.filename.literal) : ''
    return withholdsFile(tool, lookup(name))
  },
  // A tool that describes no result may answer in JSON all the same.
  mcp: () => false,
  workflow: (tool) => givesText(tool) && withholdsFile(tool),
  script: () => false,
})

const givesText = ({ output }: Tool): boolean => output?.type === 'string'
