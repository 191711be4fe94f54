import { type Envelope, takePlan } from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import type { ToolResult } from '../../core/catalogue.js'
import { addNote } from '../../core/envelopes.js'
import { byteLength } from '../../reply/shrink.js'
import { explainApply, summarizePlan } from '../../views/lean/plan.js'
import { leanReply, type Reader } from '../../views/lean/reply.js'

export interface Presentable extends Pick<ToolResult, 'envelope' | 'image' | 'call'> {
  /** Its lean form, where it is no reply of a tool. */
  lean?: (reader: Reader) => string
}

/** A tool's result, as a model is to see it. */
export interface Presented {
  text: string
  isError: boolean
  image?: { base64: string; mimeType: string }
}

/** Claude Desktop refuses a result over 1 MB. The rest is room for the message around it. */
const MAX_RESULT_BYTES = 995_000
const MAX_PLAN_LENGTH = 2000
const IMAGE_LEFT_OUT = 'The image is not shown, since a result may have at most 1 MB.'

/** A model pays for each change, so a long plan has its summary in their place. */
function withShortPlan(envelope: Envelope, hasScripts: boolean): object {
  const [plan] = takePlan(envelope.meta)
  if (!plan) return envelope
  if (stringifyJson(plan).length > MAX_PLAN_LENGTH) {
    const short = { id: plan.id, complete: plan.complete, summary: summarizePlan(plan, hasScripts) }
    return { ...envelope, meta: { ...envelope.meta, plan: short } }
  }
  // Only the schema of run_script tells how a plan is applied.
  return hasScripts || plan.changes.length === 0 ? envelope : addNote(envelope, explainApply(plan.id, false))
}

/** With a reader, in the lean form. */
export function present(result: Presentable, reader?: Reader, hasScripts = true): Presented {
  const { envelope, image } = result
  const text = reader
    ? (result.lean?.(reader) ?? leanReply(result, reader, hasScripts))
    : stringifyJson(withShortPlan(envelope, hasScripts))
  const isError = envelope.error !== null
  if (!image) return { text, isError }
  if (image.base64.length + byteLength(JSON.stringify(text)) <= MAX_RESULT_BYTES) return { text, isError, image }
  return present({ ...result, image: undefined, envelope: addNote(envelope, IMAGE_LEFT_OUT) }, reader, hasScripts)
}
