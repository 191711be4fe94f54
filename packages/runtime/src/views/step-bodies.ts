import type { Envelope } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { jsonLength, shrink } from '../reply/shrink.js'

/** Below this, a cut body says nothing. */
const MIN_BODY_CHARS = 80
/** The fields of a failure that hold replies. */
const REPLY_FIELDS = ['body', 'completed', 'also_failed']

/**
 * Cuts the bodies in a failed workflow's envelope that is too long. The general cap would drop steps instead, from the
 * list that tells the caller what was already written.
 */
export function capStepBodies(envelope: Envelope, maxChars: number): Envelope {
  const { data, error, meta } = envelope
  if (!error || !isRecord(data) || !Array.isArray(data.steps) || !data.steps.every(isRecord)) return envelope
  if (jsonLength(envelope, maxChars) <= maxChars) return envelope
  const outlines = data.steps.map(({ body: _, ...outline }) => outline)
  const room = Math.max(0, maxChars - jsonLength({ ...envelope, data: outlines }, maxChars))
  const share = Math.floor(room / 3 / outlines.length)
  const steps =
    share < MIN_BODY_CHARS ? outlines : data.steps.map((step) => ({ ...step, body: shrink(step.body, share, '', []) }))
  const replies = REPLY_FIELDS.filter((field) => field in data)
  const cut = replies.map((field) => [field, shrink(data[field], Math.floor(room / 2 / replies.length), '', [])])
  return {
    ...envelope,
    data: { ...data, ...Object.fromEntries(cut), steps },
    meta: { ...meta, truncated: `The bodies of the steps were cut to fit ${maxChars} bytes.` },
  }
}
