import { ANY_DEPTH, CallError, isReadOnly, MASKED, type Schemas, shapeOf, type Tool } from '@x-cli/ir'
import { isRecord, memoize } from '@x-cli/util'
import type { Outcome } from '../../core/types.js'
import { MAY_HAVE_HAPPENED } from '../../net/faults.js'
import { hasFailed } from '../../reply/envelope.js'
import { Mask, structureIn } from '../../reply/mask.js'
import { Echoes, withoutMentions } from '../../reply/mask-echoes.js'
import type { Stage } from '../stage.js'
import { hasRule } from './used.js'

const END_OF_STREAM = '[DONE]'
const WITHHELD = 'Its reply is withheld: it is not JSON, so the fields that must be masked cannot be found in it.'

/** In a reply of another shape than the paths expect, a field is masked at any depth. */
const masksOf = memoize((paths: string[][]) => {
  const byPath = Mask.of(paths)
  return { byPath, anywhere: Mask.of([...paths, ...byPath.names.map((name) => [ANY_DEPTH, name])]) }
})

/** All that leaves `invoke` has passed here, so no view, step or script ever holds a masked value. */
export const maskStage: Stage<Tool> = ({ ir }, next) => {
  if (!hasRule(ir, 'mask')) return next
  return async (call) => {
    const paths = call.tool.rules?.mask
    if (!paths) return next(call)
    const { byPath, anywhere } = masksOf(paths)
    const outcome = await next(call).catch((error) => {
      throw maskedError(error, anywhere)
    })
    // No field can be found in a reply that cannot be read.
    if (outcome.fault === 'UNEXPECTED_REPLY') return withheld(call.tool, outcome)
    const failed = hasFailed(outcome)
    const body = typeof outcome.body === 'string' ? (structureIn(outcome.body) ?? outcome.body) : outcome.body
    const isStream = /event-stream/i.test(outcome.headers['content-type'] ?? '')
    const isReadable = !outcome.isFile && holdsFields(body, isStream)
    if (call.tool.rules?.withholds && !isReadable && body != null && typeof body !== 'boolean')
      return withheld(call.tool, outcome)
    const taken: unknown[] = []
    const mask = failed || isStream || isWrapped(call.tool, body, ir.schemas) ? anywhere : byPath
    const masked = outcome.isFile ? body : mask.apply(body, taken)
    const headers = anywhere.apply(outcome.headers, taken)
    if (taken.length === 0 && masked === body && !failed) return outcome
    const echoes = new Echoes(taken)
    return {
      ...outcome,
      body: echoes.from(failed ? withoutMentions(masked, mask.names) : masked),
      headers: echoes.from(headers) as Outcome['headers'],
      note: outcome.note && echoes.fromText(outcome.note),
    }
  }
}

/** A list of texts is most likely lines of CSV, or a stream whose records did not parse. */
function holdsFields(body: unknown, isStream: boolean): boolean {
  if (!Array.isArray(body)) return isRecord(body)
  const items = isStream ? body.map((event) => event?.data) : body
  return items.every((item) => typeof item !== 'string' || item === END_OF_STREAM)
}

/** Whether a reply has none of its documented fields, as when a framework puts each in `{code, data}`. */
function isWrapped(tool: Tool, body: unknown, schemas: Schemas): boolean {
  const schema = tool.output
  if (!schema || !isRecord(body)) return false
  const { properties, items } = shapeOf(schema, schemas)
  return (properties.size > 0 || items !== undefined) && !Object.keys(body).some((key) => properties.has(key))
}

/** A read that gives nothing has failed. A write has happened, and must not be made again. */
function withheld(tool: Tool, outcome: Outcome): Outcome {
  const { status, fault, isInDoubt } = outcome
  if (hasFailed(outcome) || !isReadOnly(tool)) {
    const note = `The backend answered ${status}. ${WITHHELD}${isInDoubt ? ` ${MAY_HAVE_HAPPENED}` : ''}`
    return { status, headers: {}, arguments: outcome.arguments, body: MASKED, note, fault, isInDoubt }
  }
  throw new CallError('NOT_ALLOWED', `The backend answered ${status}. ${WITHHELD}`, { rule: 'mask', status })
}

/** Middleware sees whole replies, and may put one in an error of its own. */
function maskedError(error: unknown, mask: Mask): unknown {
  if (!(error instanceof CallError) || !error.data) return error
  if (error.data.beginning) return new CallError(error.code, error.message, { ...error.data, beginning: MASKED })
  const taken: unknown[] = []
  const data = mask.apply(error.data, taken)
  if (data === error.data) return error
  const echoes = new Echoes(taken)
  return new CallError(error.code, echoes.fromText(error.message), echoes.from(data) as CallError['data'])
}
