import type { ServedSkill } from '@x-cli/runtime'
import { answerRpc } from '@x-cli/runtime/rpc'
import { answerLine, type LinePeer } from './lines.js'

/** Runs requests one at a time, so that a script can rely on their order. Resolves when all that was read is answered. */
export async function serveRpc(skill: ServedSkill, peer: LinePeer): Promise<void> {
  let running: AbortController | undefined
  peer.gone.addEventListener('abort', () => running?.abort())
  for await (const line of peer.lines) {
    running = new AbortController()
    const { signal } = running
    await answerLine(peer, line, (value) => answerRpc(skill.catalogue, value, { signal }, console.error))
  }
}
