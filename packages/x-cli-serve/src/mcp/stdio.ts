import type { McpService } from '@x-cli/runtime/mcp'
import { createMcpSession } from '@x-cli/runtime/mcp-session'
import { answerLine, type LinePeer } from '../rpc/lines.js'
import { folderPages } from './folder-pages.js'

/** Runs calls concurrently. Resolves when the input has ended and all that was read is answered. */
export async function serveMcpStdio(service: McpService, peer: LinePeer): Promise<void> {
  const session = createMcpSession({ ...service, folderPages }, peer.send)
  const gone = new Promise((resolve) => peer.gone.addEventListener('abort', resolve))
  const unanswered = new Set<Promise<unknown>>()
  for await (const line of peer.lines) {
    const answering: Promise<unknown> = answerLine(peer, line, (value) => session.receive(value)).then(() =>
      unanswered.delete(answering),
    )
    unanswered.add(answering)
  }
  session.endInput()
  if (!peer.gone.aborted) await Promise.race([gone, Promise.all(unanswered)])
  await session.close()
}
