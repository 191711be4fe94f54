// The large document, served on stdio.
import assert from 'node:assert/strict'
import { checkToolResult, largeSkill, sampleCall, startBackend } from '../calls.mjs'
import { peer } from '../peers.mjs'
import { SERVE, startRpc } from '../processes.mjs'
import { MB, row, time, timeAndMemory } from '../report.mjs'
import { timed, turnAbout } from '../turns.mjs'

const HELLO = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } }
const WARM_SEARCHES = 50

export async function connect(args, cwd) {
  const server = startRpc(args, cwd)
  await server.request('initialize', HELLO)
  server.notify('notifications/initialized')
  return server
}

const ourCommand = ({ dir }, { url }) => [SERVE, '--skill', dir, '--mcp', '--tools', 'search', '--base-url', url]

function peerServer({ document }, { url }) {
  const { name, bin } = peer('@ivotoby/openapi-mcp-server')
  const command = [bin, '--openapi-spec', document.file, '--api-base-url', url, '--tools', 'dynamic']
  return { name, command }
}

export async function start(bench) {
  const [skill, backend] = [await largeSkill(bench), await startBackend()]
  const { name, command } = peerServer(skill, backend)
  const listing = (args, expected) => async () => {
    const started = performance.now()
    const server = await connect(args, bench.scratch)
    const { tools } = await server.request('tools/list', {})
    const ms = performance.now() - started
    assert.ok(tools.some((tool) => tool.name === expected))
    return { ms, peak: await server.close() }
  }
  const contestants = [listing(ourCommand(skill, backend), 'call'), listing(command, 'invoke-api-endpoint')]
  const [ours, theirs] = await turnAbout(contestants, { rounds: 11 })
  const targets = { time: { maxRatio: 0.7 }, memory: { max: 100 * MB } }
  return timeAndMemory(`${skill.document.name}: from spawn to \`tools/list\``, ours, { name, ...theirs }, targets)
}

export async function call(bench) {
  const [skill, backend] = [await largeSkill(bench), await startBackend()]
  const { name, command } = peerServer(skill, backend)
  const sample = sampleCall(skill.ir)
  const servers = [await connect(ourCommand(skill, backend), bench.scratch), await connect(command, bench.scratch)]
  const calls = [
    { name: 'call', arguments: { id: sample.id, arguments: sample.args } },
    { name: 'invoke-api-endpoint', arguments: { endpoint: sample.path, method: 'GET', params: sample.args } },
  ]
  const check = (result) => checkToolResult(result, sample)
  const contestants = servers.map((server, index) => timed(() => server.request('tools/call', calls[index]), check))
  const [ours, theirs] = await turnAbout(contestants, { rounds: 2000, warmUp: 200 })
  assert.equal(backend.requests, 2 * 2200)
  await Promise.all(servers.map((server) => server.close()))
  return [row('One MCP call on stdio', time, ours.ms, { against: { name, value: theirs.ms }, maxRatio: 0.9 })]
}

/** The queries are summaries from all over the document, and no process gets one twice. */
export async function search(bench) {
  const [skill, backend] = [await largeSkill(bench), await startBackend()]
  const summaries = Object.values(skill.ir.endpoints).map(({ summary, path }) => summary || path)
  const stride = Math.ceil(summaries.length / (WARM_SEARCHES + 1))
  async function searchInFreshProcess() {
    const server = await connect(ourCommand(skill, backend), bench.scratch)
    const queries = summaries.filter((_, index) => index % stride === 0)
    const searching = timed(
      () => server.request('tools/call', { name: 'search', arguments: { query: queries.pop() } }),
      ({ content }) => assert.notEqual(JSON.parse(content[0].text).data.results.length, 0),
    )
    const first = await searching()
    const [warm] = await turnAbout([searching], { rounds: queries.length, warmUp: 0 })
    await server.close()
    return { first: first.ms, warm: warm.ms }
  }
  const [{ first, warm }] = await turnAbout([searchInFreshProcess], { rounds: 7 })
  return [
    row(`${skill.document.name}: the first search`, time, first, { max: 150 }),
    row('↳ a later search', time, warm, { max: 10 }),
  ]
}
