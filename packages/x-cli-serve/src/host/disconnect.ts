import type { ServerResponse } from 'node:http'

/** Aborts when the caller goes away before its answer. */
export function disconnectSignal(res: ServerResponse): AbortSignal {
  const controller = new AbortController()
  res.once('close', () => res.writableEnded || controller.abort())
  return controller.signal
}
