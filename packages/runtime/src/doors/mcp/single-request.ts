import type { CallContext } from '../../core/types.js'
import type { Message } from '../rpc/message.js'
import { createServer } from './server.js'
import type { McpService } from './service.js'
import { ParsedTransport, type Send } from './transport.js'

/**
 * Answers one request of a revision up to 2025-11-25, on a server of its own; undefined once `cancelled` resolves. Such a
 * server cannot ask the user, since the answer might reach another replica.
 */
export async function answerAlone(
  service: McpService,
  message: Message,
  caller: CallContext,
  { notify, cancelled }: { notify: Send; cancelled: Promise<void> },
): Promise<object | undefined> {
  const transport = new ParsedTransport(notify)
  await createServer(service, caller).connect(transport)
  const response = transport.deliver(message)
  cancelled.then(() => transport.close())
  return response
}
