// The large document, served over HTTP with the default settings, so with a log line for each request.
import assert from 'node:assert/strict'
import { Pool } from 'undici'
import { checkToolResult, fetchJson, largeSkill, sampleCall, startBackend } from '../calls.mjs'
import { SERVE, startDaemon } from '../processes.mjs'
import { flatMemory, number, row, time } from '../report.mjs'
import { timed, turnAbout } from '../turns.mjs'

const CALLS = 100_000
const WARM_UP_CALLS = 10_000
const CALLERS = 32
const MCP_HEADERS = {
  'content-type': 'application/json',
  accept: 'application/json, text/event-stream',
  'mcp-protocol-version': '2025-06-18',
}

async function host(bench, mode) {
  const [skill, backend] = [await largeSkill(bench), await startBackend()]
  const args = [SERVE, '--skill', skill.dir, mode, '--http', '127.0.0.1:0', '--base-url', backend.url]
  const server = startDaemon(args, bench.scratch)
  const url = new URL(JSON.parse(await server.lineMatching(/"listening"/)).url)
  server.discardLog()
  return { server, backend, url, pool: new Pool(url.origin), sample: sampleCall(skill.ir) }
}

export async function gateway(bench) {
  const { backend, pool, sample } = await host(bench, '--agentic')
  const getting = (from) =>
    timed(
      () => fetchJson(from, { path: sample.target }),
      (reply) => assert.equal((from === pool ? reply.data : reply).url, sample.target),
    )
  const contestants = [getting(pool), getting(new Pool(backend.url))]
  const [through, direct] = await turnAbout(contestants, { rounds: 3000, warmUp: 500 })
  assert.equal(backend.requests, 2 * 3500)
  return [row('What the gateway adds to a call', time, through.ms - direct.ms, { max: 1 })]
}

export async function throughput(bench) {
  const { server, backend, url, pool, sample } = await host(bench, '--mcp')
  const params = { name: 'call', arguments: { id: sample.id, arguments: sample.args } }
  let sent = 0
  async function caller(total) {
    while (sent < total) {
      const body = JSON.stringify({ jsonrpc: '2.0', id: ++sent, method: 'tools/call', params })
      const { result } = await fetchJson(pool, { method: 'POST', path: url.pathname, headers: MCP_HEADERS, body })
      checkToolResult(result, sample)
    }
  }
  async function callUntil(total) {
    await Promise.all(Array.from({ length: CALLERS }, () => caller(total)))
    return { ms: performance.now(), ...(await server.vitals()) }
  }
  const [early, late] = [await callUntil(WARM_UP_CALLS), await callUntil(CALLS)]
  assert.equal(backend.requests, CALLS)
  const rate = (clock) => ((CALLS - WARM_UP_CALLS) * 1000) / (late[clock] - early[clock])
  return [
    row("MCP over HTTP: calls a second on one core, by the server's CPU time", number, rate('cpuMs'), { min: 2000 }),
    row(`↳ by the clock, with ${CALLERS} callers and the backend on the same machine`, number, rate('ms')),
    ...flatMemory(`after ${number(CALLS)} calls`, early, `after ${number(WARM_UP_CALLS)}`, late),
  ]
}
