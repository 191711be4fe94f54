// A script that a caller sends, and its envelope.

import { type Effect, type Envelope, SCRIPT_TOOLS, type Script, takePlan } from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import type { ToolResult } from '../core/catalogue.js'
import { failureResult } from '../core/failure.js'
import type { CallContext } from '../core/types.js'
import type { Pipeline } from '../pipeline/stage.js'
import { capEnvelope } from '../reply/cap.js'
import { envelopeOf } from '../reply/envelope.js'
import { byteLength, shorten } from '../reply/shrink.js'

const scriptTool = (id: keyof typeof SCRIPT_TOOLS, effect: Effect): Script => ({
  kind: 'script',
  id,
  tool_name: id,
  description: SCRIPT_TOOLS[id].description,
  input: { type: 'object', properties: { code: { type: 'string' } }, required: ['code'] },
  output: null,
  effect,
})

const [WRITING_SCRIPT, READING_SCRIPT] = [scriptTool('run_script', 'write'), scriptTool('run_readonly_script', 'read')]

export async function scriptResult(
  pipeline: Pipeline,
  { code, readOnly, maxChars }: { code: string; readOnly: boolean; maxChars: number },
  caller: CallContext,
): Promise<ToolResult> {
  const tool = readOnly ? READING_SCRIPT : WRITING_SCRIPT
  const result = await pipeline
    .invoke(pipeline.parse(tool, { arguments: { code } }, caller))
    .then((outcome): ToolResult => ({ status: 200, envelope: envelopeOf(tool, outcome) }), failureResult)
  return caller.whole ? result : { ...result, envelope: capScriptEnvelope(result.envelope, maxChars) }
}

/** Neither what was written nor a plan is ever what is cut. */
export function capScriptEnvelope(envelope: Envelope, maxChars: number): Envelope {
  const [plan, others] = takePlan(envelope.meta)
  if (plan) {
    const rest = capScriptEnvelope({ ...envelope, meta: others }, maxChars)
    return { ...rest, meta: { ...rest.meta, plan } }
  }
  if (byteLength(stringifyJson(envelope)) <= maxChars) return envelope
  const { calls, writes, run, logs = [], ...meta } = envelope.meta
  const kept = {
    ...(calls !== undefined && { calls }),
    ...(writes && { writes }),
    ...(run && { run }),
    logs: firstAndLast(logs, maxChars / (envelope.data === null ? 2 : 4)),
  }
  const capped = capEnvelope({ ...envelope, meta }, maxChars - byteLength(stringifyJson(kept)))
  const truncated = capped.meta.truncated?.replace(
    / (Pick fields|Ask for).*/s,
    ' Return less: a count, or a few fields.',
  )
  return { ...capped, meta: { ...capped.meta, ...(truncated && { truncated }), ...kept } }
}

function firstAndLast(lines: string[], room: number): string[] {
  if (byteLength(stringifyJson(lines)) <= room) return lines
  const fitting = (from: string[]): string[] => {
    const taken: string[] = []
    for (let left = room / 2 - 20; taken.length < from.length && left > 20; ) {
      const line = shorten(from[taken.length] as string, Math.floor(left))
      left -= byteLength(stringifyJson(line)) + 1
      taken.push(line)
    }
    return taken
  }
  const first = fitting(lines)
  const last = fitting(lines.slice(first.length).reverse()).reverse()
  const between = lines.length - first.length - last.length
  return [...first, ...(between > 0 ? [`… ${between} more lines …`] : []), ...last]
}
