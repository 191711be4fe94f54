// An API the size of Microsoft Graph: what its build takes and leaves, and the start of its server.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { runNode, SERVE, X } from '../processes.mjs'
import { MB, memory, row, time } from '../report.mjs'
import { turnAbout } from '../turns.mjs'
import { EVERYTHING, everything, shareBytecode } from './build.mjs'
import { connect } from './stdio.mjs'

/** Nothing is called, but a real document names a real host. */
const NOWHERE = ['--base-url', 'http://127.0.0.1:9']

const bytesIn = (dir) =>
  fs
    .readdirSync(dir, { recursive: true })
    .map((file) => fs.statSync(path.join(dir, file)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0)

export async function huge({ documents, scratch }) {
  const { file, name, operations } = documents.get('huge')
  const dir = path.join(scratch, 'huge')
  async function building() {
    fs.rmSync(dir, { recursive: true, force: true })
    fs.mkdirSync(dir)
    shareBytecode(scratch, dir)
    const { cpuMs, peak } = await runNode([X, 'emit', file, '--name', 'api', ...EVERYTHING, ...NOWHERE], dir)
    assert.equal(fs.readdirSync(path.join(dir, 'skills/markdown/api/endpoints')).length, operations)
    return { cpuMs, peak }
  }
  async function starting() {
    const started = performance.now()
    const server = await connect([SERVE, '--skill', 'skills/mcp/api', '--mcp', ...NOWHERE], dir)
    const { tools } = await server.request('tools/list', {})
    const ms = performance.now() - started
    assert.ok(tools.some((tool) => tool.name === 'call'))
    return { ms, peak: await server.close() }
  }
  const idling = async () => ({ ms: (await runNode(['-e', '0'], dir)).ms })
  const large = documents.get('large')
  const [once, built] = await turnAbout([everything(scratch, large), building], { rounds: 3, warmUp: 0 })
  const against = (figure) => ({ name: large.name, value: once[figure] })
  const [ready, node] = await turnAbout([starting, idling], { rounds: 7 })
  const irBytes = fs.statSync(path.join(dir, 'skills/mcp/api/.x-cli/ir.json')).size
  return [
    row(`${name}: processor time for four formats and the client`, time, built.cpuMs, {
      against: against('cpuMs'),
      maxRatio: 9,
    }),
    row('↳ peak memory', memory, built.peak, { against: against('peak'), maxRatio: 3.5 }),
    row('↳ output', memory, bytesIn(dir), { max: 150 * MB }),
    row('↳ `ir.json`', memory, irBytes, { max: 15 * MB }),
    row('↳ from spawn to `tools/list`', time, ready.ms, { against: { name: '`node -e 0`', value: node.ms }, max: 500 }),
    row("↳ the server's peak memory", memory, ready.peak, { max: 150 * MB }),
  ]
}
