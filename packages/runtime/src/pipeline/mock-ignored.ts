// Carries the arguments that the mock ignored to the caller, also out of a script, a workflow or a walk through pages.
import { CallError, type Endpoint, type Ir, type Meta, MOCK_IGNORED_HEADER, shortNameOf } from '@x-cli/ir'
import { percentDecode } from '@x-cli/util'
import type { CallContext, Outcome } from '../core/types.js'
import type { Stage } from './stage.js'

export const reportIgnored = (ignored: Set<string>): Meta => (ignored.size > 0 ? { mock_ignored: [...ignored] } : {})

export function withIgnored(ir: Ir, tool: Endpoint, outcome: Outcome, { mockIgnored }: CallContext): Outcome {
  const header = outcome.headers[MOCK_IGNORED_HEADER]
  if (!header) return outcome
  const names = header.split(', ').map((name) => `${shortNameOf(ir, tool)}: ${percentDecode(name)}`)
  for (const name of names) mockIgnored?.add(name)
  return { ...outcome, changes: { mock_ignored: names } }
}

/** For a tool that makes calls of its own. */
export const mockIgnoredStage: Stage = (_, next) => async (call) => {
  const mockIgnored = new Set<string>()
  try {
    const outcome = await next({ ...call, context: { ...call.context, mockIgnored } })
    return { ...outcome, changes: { ...outcome.changes, ...reportIgnored(mockIgnored) } }
  } catch (error) {
    if (error instanceof CallError) error.meta = { ...error.meta, ...reportIgnored(mockIgnored) }
    throw error
  } finally {
    for (const name of mockIgnored) call.context.mockIgnored?.add(name)
  }
}
