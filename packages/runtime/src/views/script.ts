// A script that a caller sends, and its envelope.

import { CallError, type Envelope, type Workflow } from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import { failureResult } from '../core/failure.js'
import type { CallContext, ToolResult } from '../core/types.js'
import { auditStage } from '../pipeline/audit.js'
import { observeStage } from '../pipeline/observe.js'
import { confirmScript } from '../pipeline/rules/confirm.js'
import type { Handler, Pipeline } from '../pipeline/stage.js'
import { traceStage } from '../pipeline/trace.js'
import { capEnvelope } from '../reply/cap.js'
import { envelopeOf } from '../reply/envelope.js'
import { shorten } from '../reply/shrink.js'

/** Up to this, a result that is too long is cut. Beyond it, the script has plainly returned the wrong thing. */
const MAX_RESULT = 1_000_000

/** Stands for the script in traces and the audit log. */
const toolOf = (id: string, read_only: boolean): Workflow => ({
  ...{ kind: 'workflow', id, tool_name: id, description: null, effect: read_only ? 'read' : 'write', output: null },
  ...{ steps: [], input: { type: 'object', properties: {} } },
})

export async function scriptResult(
  pipeline: Pipeline,
  { code, readOnly, maxChars }: { code: string; readOnly: boolean; maxChars: number },
  caller: CallContext,
): Promise<ToolResult> {
  const tool = toolOf(readOnly ? 'run_readonly_script' : 'run_script', readOnly)
  const maxResult = caller.whole ? undefined : Math.max(MAX_RESULT, maxChars)
  const run: Handler = async ({ context }) => {
    if (pipeline.options.scripts === false) throw new CallError('NOT_ALLOWED', 'This server runs no scripts.')
    const { runScript } = await import('../execute/script/run.js')
    return runScript({ id: tool.id, code, readOnly, maxResult }, pipeline, await confirmScript(pipeline, code, context))
  }
  const observed = traceStage(pipeline, auditStage(pipeline, observeStage(pipeline, run)))
  const result = await observed({ tool, context: caller, input: { arguments: { code } }, arguments: { code } }).then(
    (outcome): ToolResult => ({ status: 200, envelope: envelopeOf(tool, outcome) }),
    failureResult,
  )
  return caller.whole ? result : { ...result, envelope: capScriptEnvelope(result.envelope, maxChars) }
}

/** What was written is never what is cut. */
export function capScriptEnvelope(envelope: Envelope, maxChars: number): Envelope {
  if (stringifyJson(envelope).length <= maxChars) return envelope
  const { calls, writes, logs = [], ...meta } = envelope.meta
  const kept = { calls, writes, logs: firstAndLast(logs, maxChars / (envelope.data === null ? 2 : 4)) }
  const capped = capEnvelope({ ...envelope, meta }, maxChars - stringifyJson(kept).length)
  const truncated = capped.meta.truncated?.replace(
    / (Pick fields|Ask for).*/s,
    ' Return less: a count, or a few fields.',
  )
  return { ...capped, meta: { ...capped.meta, ...(truncated && { truncated }), ...kept } }
}

function firstAndLast(lines: string[], room: number): string[] {
  if (stringifyJson(lines).length <= room) return lines
  const fitting = (from: string[]): string[] => {
    const taken: string[] = []
    for (let left = room / 2 - 20; taken.length < from.length && left > 20; ) {
      const line = shorten(from[taken.length] as string, Math.floor(left))
      left -= stringifyJson(line).length + 1
      taken.push(line)
    }
    return taken
  }
  const first = fitting(lines)
  const last = fitting(lines.slice(first.length).reverse()).reverse()
  const between = lines.length - first.length - last.length
  return [...first, ...(between > 0 ? [`… ${between} more lines …`] : []), ...last]
}
