import type { Catalogue, ServedSkill } from '@x-cli/runtime'
import { messageOf } from '@x-cli/util'
import { decodeLine, type Line, type LinePeer } from './lines.js'
import { asMessage, errorResponse, idOf, type Message } from './message.js'
import { methodNamed } from './methods.js'

/** Runs requests one at a time, so that a script can rely on their order. Resolves when all that was read is answered. */
export async function serveRpc(skill: ServedSkill, peer: LinePeer): Promise<void> {
  let running: AbortController | undefined
  peer.gone.addEventListener('abort', () => running?.abort())
  for await (const line of peer.lines) {
    running = new AbortController()
    const response = await answer(skill.catalogue, line, running.signal)
    if (response) await peer.send(response)
  }
}

async function answer(catalogue: Catalogue, line: Line, signal: AbortSignal): Promise<object | undefined> {
  let value: unknown
  try {
    value = decodeLine(line)
    const message = asMessage(value)
    if (message.id !== undefined)
      return { jsonrpc: '2.0', id: message.id, result: await run(catalogue, message, signal) }
    await run(catalogue, message, signal).catch(warnOfLostError)
    return undefined
  } catch (error) {
    return errorResponse(idOf(value), error)
  }
}

const run = async (catalogue: Catalogue, { method, params }: Message, signal: AbortSignal): Promise<unknown> =>
  methodNamed(method)(catalogue, params, { signal })

function warnOfLostError(error: unknown): void {
  console.error(`A message without "id" gets no answer, and this one failed: ${messageOf(error)}`)
}
