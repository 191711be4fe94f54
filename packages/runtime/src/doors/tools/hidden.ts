import { CallError } from '@x-cli/ir'
import type { Catalogue } from '../../core/catalogue.js'
import type { CallContext } from '../../core/types.js'

/** Whether policy hides a tool. A door leaves the refusal to the pipeline, where the audit log sees it. */
export function isHidden(catalogue: Catalogue, name: string, context?: CallContext): boolean {
  try {
    catalogue.find(name, context)
    return false
  } catch (error) {
    return error instanceof CallError && error.code === 'NOT_ALLOWED'
  }
}

/** Whether the caller may know of a tool. A door must answer for any other as for a name that no tool has. */
export function isKnown(catalogue: Catalogue, name: string, context: CallContext): boolean {
  try {
    catalogue.find(name, context)
    return true
  } catch (error) {
    return !(error instanceof CallError && error.code === 'TOOL_NOT_FOUND')
  }
}
