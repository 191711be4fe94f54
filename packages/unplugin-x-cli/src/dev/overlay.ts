import { isError, type State } from '@x-cli/compiler'
import type { ErrorPayload, ViteDevServer } from 'vite'
import { type Host, PLUGIN_NAME } from '../plugin/host.js'

/** Shows errors in Vite's overlay, also on pages that are opened later, and clears it once they are mended. */
export function showErrorsInOverlay(host: Host, { ws }: ViteDevServer): void {
  const { session } = host
  let wasOk = session.state.ok
  session.subscribe((state) => {
    // With no page open, Vite would keep the message for the next one.
    if (ws.clients.size > 0 && !(state.ok && wasOk)) ws.send(state.ok ? { type: 'full-reload' } : errorOf(host, state))
    wasOk = state.ok
  })
  ws.on('connection', () => {
    if (!session.state.ok) ws.send(errorOf(host, session.state))
  })
}

function errorOf(host: Host, { problems }: State): ErrorPayload {
  const errors = problems.filter(isError)
  const { message = '', file, line = 1, column = 1 } = errors[0] ?? {}
  const loc = file ? { file, line, column } : undefined
  return { type: 'error', err: { plugin: PLUGIN_NAME, message, id: file, loc, frame: host.format(errors), stack: '' } }
}
