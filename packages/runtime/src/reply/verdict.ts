// The one verdict on each call, whether it ended in an outcome or in an error.
import { type Callable, CallError, isReadOnly, type Verdict } from '@x-cli/ir'
import type { Outcome } from '../core/types.js'
import { envelopeOf } from './envelope.js'

/** After these errors, a command, a workflow or a script may have done some of its work. */
const UNFINISHED = ['TIMEOUT', 'CANCELLED', 'REPLY_TOO_LARGE', 'STEP_FAILED', 'SCRIPT_FAILED', 'SCRIPT_LIMIT']

export function judgeOutcome(tool: Callable, outcome: Outcome): Verdict {
  if (!envelopeOf(tool, outcome).error) return 'done'
  return outcome.isInDoubt ? 'unknown' : 'failed'
}

/** The verdict on a call for which `invoke` threw. */
export function judgeError(tool: Callable, error: unknown): Exclude<Verdict, 'done'> {
  if (isReadOnly(tool)) return 'failed'
  // The owner's middleware may throw after the write.
  if (!(error instanceof CallError)) return 'unknown'
  return (error.data?.may_have_happened ?? UNFINISHED.includes(error.code)) ? 'unknown' : 'failed'
}
