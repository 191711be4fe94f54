import { CallError } from '@x-cli/ir'
import type { Catalogue } from '../../core/catalogue.js'
import type { CallContext } from '../../core/types.js'

/** The code with which the catalogue refuses a name, if it does. */
function findRefusal(catalogue: Catalogue, name: string, context: CallContext): string | undefined {
  try {
    catalogue.find(name, context)
    return undefined
  } catch (error) {
    return error instanceof CallError ? error.code : undefined
  }
}

/** Whether policy hides a tool. A door leaves the refusal to the pipeline, where the audit log sees it. */
export const isHidden = (catalogue: Catalogue, name: string, context: CallContext): boolean =>
  findRefusal(catalogue, name, context) === 'NOT_ALLOWED'

/** Whether the caller may know of a tool. A door must answer for any other as for a name that no tool has. */
export const isKnown = (catalogue: Catalogue, name: string, context: CallContext): boolean =>
  findRefusal(catalogue, name, context) !== 'TOOL_NOT_FOUND'
