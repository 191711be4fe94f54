// Scripts on the large document, over JSON-RPC on stdio.
import assert from 'node:assert/strict'
import { largeSkill, sampleCall, startBackend } from '../calls.mjs'
import { SERVE, startRpc } from '../processes.mjs'
import { row, time } from '../report.mjs'
import { timed, turnAbout } from '../turns.mjs'

const CALLS = 200

export async function script(bench) {
  const [skill, backend] = [await largeSkill(bench), await startBackend()]
  const sample = sampleCall(skill.ir)
  const start = () => startRpc([SERVE, '--skill', skill.dir, '--base-url', backend.url, '--no-relates'], bench.scratch)
  const running = (server, code, expected) =>
    timed(
      () => server.request('script.run', { code }),
      ({ data, error }) => assert.equal(data, expected, error?.message),
    )

  async function inFreshProcess() {
    const server = start()
    await server.request('ping', {})
    const sum = running(server, 'const sum: number = 1 + 1; return sum', 2)
    const first = await sum()
    const [later] = await turnAbout([sum], { rounds: 10, warmUp: 0 })
    await server.close()
    return { first: first.ms, later: later.ms }
  }
  const [{ first, later }] = await turnAbout([inFreshProcess], { rounds: 5 })

  const server = start()
  const call = `await api[${JSON.stringify(sample.id)}](${JSON.stringify(sample.args)})`
  const loop = `let reply; for (let n = 0; n < ${CALLS}; n++) reply = ${call}; return reply.url`
  async function callDirectly() {
    for (let n = 1; n < CALLS; n++) await server.request('tool.call', { name: sample.id, arguments: sample.args })
    return server.request('tool.call', { name: sample.id, arguments: sample.args })
  }
  const direct = timed(callDirectly, ({ data }) => assert.equal(data.url, sample.target))
  const [inside, outside] = await turnAbout([running(server, loop, sample.target), direct], { rounds: 7 })
  await server.close()
  const directMs = outside.ms / CALLS
  return [
    row('The first script', time, first, { max: 250 }),
    row('↳ a later one', time, later, { max: 20 }),
    row('↳ a call inside one', time, inside.ms / CALLS, {
      against: { name: 'A direct call', value: directMs },
      max: directMs + 1,
    }),
  ]
}
