import { CallError, type Endpoint, findRole, isReadOnly } from '@x-cli/ir'
import { messageOf } from '@x-cli/util'
import { findAddress } from '../changes/address.js'
import { concealValues, isConcealed } from '../changes/conceal.js'
import { readRepliedId } from '../changes/verify.js'
import type { AuditEntry } from '../core/call.js'
import { spanContextOf } from '../core/trace.js'
import type { CallFacts } from '../core/types.js'
import { withoutValues } from '../net/sent.js'
import { replyStatus } from '../reply/envelope.js'
import { judgeError, judgeOutcome } from '../reply/verdict.js'
import { isPutOff } from './put-off.js'
import type { Invocation, Stage } from './stage.js'

type Ending = Pick<AuditEntry, 'status' | 'error' | 'rule' | 'outcome'>

/** Reports every call when it ends: who made it, what it changed, who agreed, and what refused it. */
export const auditStage: Stage = ({ options: { audit, warn = console.error } }, next) => {
  if (!audit) return next
  return async (call) => {
    const start = performance.now()
    const facts: CallFacts = { run: call.context.run?.id }
    async function report(ending: Ending): Promise<void> {
      await audit?.(createEntry(call, facts, ending, Math.round(performance.now() - start)))
    }
    const writes = !isReadOnly(call.tool) && call.mode === 'send'
    let ending: Ending | undefined
    try {
      const outcome = await next({ ...call, context: { ...call.context, note: (more) => Object.assign(facts, more) } })
      if (outcome.isHeld) return outcome
      ending = { status: replyStatus(call.tool, outcome), ...(outcome.fault && { error: outcome.fault }) }
      if (writes) ending.outcome = judgeOutcome(call.tool, outcome)
      return outcome
    } catch (error) {
      if (isPutOff(call, error)) throw error
      ending = describeFailure(error)
      if (writes) ending.outcome = judgeError(call.tool, error)
      throw error
    } finally {
      // The call has been made, so a failing log must not lose its reply.
      if (ending) report(ending).catch((error) => warn(`x-cli: the audit function failed: ${messageOf(error)}`))
    }
  }
}

/** Notes which record a request is about. It lies outside the masks, so a masked id stays out of the log. */
export const auditRecordStage: Stage<Endpoint> = ({ ir, options }, next) => {
  if (!options.audit) return next
  return async (call) => {
    const { tool, context, secrets } = call
    if (call.mode === 'preview') return next(call)
    const shown = concealValues(ir, tool, call.arguments)
    const concealed = tool.params
      .filter(({ location, arg }) => location === 'path' && isConcealed(shown[arg]))
      .flatMap(({ arg }) => [call.arguments[arg]].flat().map(String))
    function note({ path = '' }: CallFacts): void {
      context.note?.({ path: withoutValues(secrets?.redact(path) ?? path, concealed) })
    }
    function noteRecord(id: unknown): void {
      if (id !== undefined && !isConcealed(id)) context.note?.({ record: secrets?.redact(String(id)) ?? String(id) })
    }
    const role = tool.effect === 'read' ? undefined : findRole(ir, tool)
    const address = role && findAddress(role, shown)
    noteRecord(address?.id)
    const outcome = await next({ ...call, context: { ...context, note } })
    if (address?.role.action === 'create' && judgeOutcome(tool, outcome) === 'done')
      noteRecord(readRepliedId(ir, address, { ...outcome, body: concealValues(ir, tool, outcome.body) }))
    return outcome
  }
}

function createEntry({ tool, context }: Invocation, facts: CallFacts, ending: Ending, ms: number): AuditEntry {
  const { door, subject: caller, within } = context
  const trace = context.trace && spanContextOf(context.trace).traceId
  const { id, effect } = tool
  return { id, effect, door, caller, within, ...facts, ...ending, trace, ms, context: context.context }
}

function describeFailure(error: unknown): Ending {
  if (!(error instanceof CallError)) return { error: 'INTERNAL_ERROR' }
  const { code, data } = error
  const rule = typeof data?.rule === 'string' ? data.rule : undefined
  return { error: code, rule: rule ?? (code === 'NOT_ALLOWED' ? 'policy' : undefined) }
}
