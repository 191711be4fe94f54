import { CallError, isReadOnly } from '@x-cli/ir'
import { messageOf } from '@x-cli/util'
import type { AuditEntry } from '../core/call.js'
import { spanContextOf } from '../core/trace.js'
import { replyStatus } from '../reply/envelope.js'
import { judgeError, judgeOutcome } from '../reply/verdict.js'
import type { Invocation, Stage } from './stage.js'

type Ending = Pick<AuditEntry, 'status' | 'error' | 'rule' | 'outcome'>

/** Reports every call when it ends: who made it, through which door, and what refused it. */
export const auditStage: Stage = ({ options: { audit, warn = console.error } }, next) => {
  if (!audit) return next
  return async (call) => {
    const start = performance.now()
    async function report(ending: Ending): Promise<void> {
      await audit?.(entryOf(call, ending, Math.round(performance.now() - start)))
    }
    const writes = !isReadOnly(call.tool) && call.mode === 'send'
    let ending: Ending | undefined
    try {
      const outcome = await next(call)
      if (outcome.isHeld) return outcome
      ending = { status: replyStatus(call.tool, outcome), ...(outcome.fault && { error: outcome.fault }) }
      if (writes) ending.outcome = judgeOutcome(call.tool, outcome)
      return outcome
    } catch (error) {
      // A call that was dropped because its run or its plan had ended was neither made nor refused.
      if (call.context.gate?.stopped.reason === error && (error as CallError).code === 'CANCELLED') throw error
      ending = failureOf(error)
      if (writes) ending.outcome = judgeError(call.tool, error)
      throw error
    } finally {
      // The call has been made, so a failing log must not lose its reply.
      if (ending) report(ending).catch((error) => warn(`x-cli: the audit function failed: ${messageOf(error)}`))
    }
  }
}

function entryOf({ tool, context }: Invocation, ending: Ending, ms: number): AuditEntry {
  const { door, subject: caller, within } = context
  const trace = context.trace && spanContextOf(context.trace).traceId
  return { id: tool.id, door, caller, within, ...ending, trace, ms, context: context.context }
}

function failureOf(error: unknown): Ending {
  if (!(error instanceof CallError)) return { error: 'INTERNAL_ERROR' }
  const { code, data } = error
  const rule = typeof data?.rule === 'string' ? data.rule : undefined
  return { error: code, rule: rule ?? (code === 'NOT_ALLOWED' ? 'policy' : undefined) }
}
