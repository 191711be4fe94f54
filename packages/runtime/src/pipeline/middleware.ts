import { CallError, type ErrorCode, type Tool } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import type { Call, CallResult, Middleware } from '../core/call.js'
import { failureResult } from '../core/failure.js'
import type { Outcome } from '../core/types.js'
import { envelopeOf, isEnvelope, isFailure } from '../reply/envelope.js'
import type { Handler, Invocation, Stage } from './stage.js'

/** What lay behind a result that middleware was given. */
interface Source {
  shown: CallResult
  outcome?: Outcome
  error?: unknown
}

/** Runs the owner's own code around each call. The first in the list is the outermost. */
export const middlewareStage: Stage<Tool> = ({ options }, next) => (options.middleware ?? []).reduceRight(around, next)

export const publicCall = ({ tool, arguments: args, context }: Invocation): Call => ({
  id: tool.id,
  ...(tool.api && { api: tool.api }),
  arguments: args,
  context: context.context,
})

function around(next: Handler<Tool>, middleware: Middleware): Handler<Tool> {
  return async (invocation) => {
    const call = publicCall(invocation)
    let last: Source | undefined
    const result = await middleware(call, async ({ arguments: args, context } = call) => {
      last = await next({ ...invocation, arguments: args, context: { ...invocation.context, context } }).then(
        (outcome) => ({ shown: envelopeOf(invocation.tool, outcome), outcome }),
        (error) => ({ shown: failureResult(error).envelope, error }),
      )
      const { data, error, meta } = last.shown
      return { data, error: error && { ...error }, meta: { ...meta } }
    })
    if (!isRecord(result))
      throw new CallError('INTERNAL_ERROR', 'A middleware returned no result. Return what next() gives.')
    return outcomeOf(result, last, call)
  }
}

/** The result of middleware, as an outcome again. What it left unchanged keeps its details, such as headers. */
function outcomeOf({ data, error, meta = {} }: CallResult, last: Source | undefined, call: Call): Outcome {
  const { shown, outcome } = last ?? {}
  if (error) {
    const isSame = error.code === shown?.error?.code && error.message === shown.error.message
    if (isSame && !outcome && data === shown.data) throw last?.error
    // An error of the middleware's own must not hide that the write may have happened.
    const details = { ...(isRecord(data) && data), may_have_happened: true }
    const isInDoubt = shown?.meta.outcome === 'unknown'
    if (!isSame || !outcome)
      throw new CallError(
        error.code as ErrorCode,
        error.message,
        isInDoubt ? details : isRecord(data) ? data : undefined,
      )
  }
  const base = outcome && Boolean(error) === Boolean(shown?.error) ? outcome : undefined
  const ownStatus = meta.status !== undefined && !isFailure(meta.status) ? meta.status : 200
  return {
    headers: {},
    arguments: call.arguments,
    status: ownStatus,
    ...base,
    body: base && isEnvelope(base.body) ? { ...base.body, data } : (data ?? null),
    truncated: meta.truncated,
    note: meta.note,
    ...(data !== shown?.data && { image: undefined }),
  }
}
