import { type Envelope, takePlan } from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import type { ToolResult } from '../../core/types.js'
import { summarizePlan } from '../../views/lean/plan.js'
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

const bytesInJson = (text: string): number => new TextEncoder().encode(JSON.stringify(text)).length

/** A model pays for each change, so a long plan has its summary in their place. */
function withShortPlan(envelope: Envelope): object {
  const [plan] = takePlan(envelope.meta)
  if (!plan || stringifyJson(plan).length <= MAX_PLAN_LENGTH) return envelope
  const short = { id: plan.id, complete: plan.complete, summary: summarizePlan(plan) }
  return { ...envelope, meta: { ...envelope.meta, plan: short } }
}

/** With a reader, in the lean form. */
export function present(result: Presentable, reader?: Reader): Presented {
  const { envelope, image } = result
  const text = reader ? (result.lean?.(reader) ?? leanReply(result, reader)) : stringifyJson(withShortPlan(envelope))
  const isError = envelope.error !== null
  if (!image) return { text, isError }
  if (image.base64.length + bytesInJson(text) <= MAX_RESULT_BYTES) return { text, isError, image }
  const note = envelope.meta.note ? `${envelope.meta.note} ${IMAGE_LEFT_OUT}` : IMAGE_LEFT_OUT
  return present({ ...result, image: undefined, envelope: { ...envelope, meta: { ...envelope.meta, note } } }, reader)
}
