// Puts the mock in a backend's place. Only this file is loaded before the first call.
import type { Ir } from '@x-cli/ir'
import type { BackendOptions } from '../../core/options.js'
import type { Send } from '../../core/transport.js'
import { sendByFetch } from '../../net/fetch-transport.js'
import type { Mock } from './mock.js'

/** No resolver knows this name. It only shows in previews, logs and links. */
const MOCK_URL = 'http://mock.invalid'

export interface StandIn {
  /** The backend's options, with no credential, and with the mock as the whole network. */
  options: BackendOptions
  update(ir: Ir): void
}

export function standInFor(firstIr: Ir, given: BackendOptions): StandIn {
  const { timeoutMs, maxReplyBytes, logRequest, platform } = given
  let ir = firstIr
  let mock: Promise<Mock> | undefined
  const answer = sendByFetch(async (request) => {
    mock ??= import('./mock.js').then(({ createMock }) => createMock(ir, platform))
    return (await mock).fetch(request)
  })
  // A Request cannot hold the body of a GET.
  const send: Send = (request, pending) =>
    answer(/^(GET|HEAD)$/.test(request.method) ? { ...request, body: undefined } : request, pending)
  const network = { send, close: async () => {} }
  return {
    options: {
      timeoutMs,
      maxReplyBytes,
      logRequest,
      baseUrl: MOCK_URL,
      retries: 0,
      platform: { ...platform, network },
    },
    update(next) {
      ir = next
      mock = mock?.then((loaded) => {
        loaded.update(next)
        return loaded
      })
    },
  }
}
