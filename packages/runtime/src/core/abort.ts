import { memoize } from '@x-cli/util'

const listenersOf = memoize((signal: AbortSignal) => {
  const listeners = new Set<() => void>()
  signal.addEventListener('abort', () => {
    for (const listener of listeners) listener()
  })
  return listeners
})

/**
 * Calls the listener when the signal aborts, at once if it has, and returns what unsubscribes it. Many calls may share
 * a signal, and Node would report as many listeners of its own as a leak.
 */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  if (signal.aborted) listener()
  const listeners = listenersOf(signal).add(listener)
  return () => listeners.delete(listener)
}
