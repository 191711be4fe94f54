import { CallError } from '@x-cli/ir'
import type { CallContext } from '../../core/types.js'

/** Runs work under a signal that also aborts when its time is up. */
export async function withDeadline<Result>(
  context: CallContext,
  timeoutMs: number | undefined,
  what: string,
  work: (context: CallContext) => Promise<Result>,
): Promise<Result> {
  if (timeoutMs === undefined) return work(context)
  const deadline = new AbortController()
  const timer = setTimeout(
    () => deadline.abort(new CallError('TIMEOUT', `${what} timed out after ${timeoutMs} ms.`)),
    timeoutMs,
  )
  try {
    return await work({ ...context, signal: AbortSignal.any([deadline.signal, context.signal ?? []].flat()) })
  } finally {
    clearTimeout(timer)
  }
}

/** The timeout or the cancellation that has stopped this call, if any has. */
export function interruptionOf({ signal }: CallContext): CallError | undefined {
  if (!signal?.aborted) return undefined
  return signal.reason instanceof CallError ? signal.reason : new CallError('CANCELLED', 'The call was cancelled.')
}
