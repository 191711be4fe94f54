// Workflows that are one chain, in which each step takes a value from the step before.
import assert from 'node:assert/strict'
import path from 'node:path'
import { Pool } from 'undici'
import { stringify } from 'yaml'
import { fetchJson, startBackend } from '../calls.mjs'
import { writeTexts } from '../documents.mjs'
import { runNode, SERVE, startRpc, X } from '../processes.mjs'
import { row, time } from '../report.mjs'
import { syntheticDocument } from '../synthetic.mjs'
import { timed, turnAbout } from '../turns.mjs'

const STEPS_RUN = 100
const TARGET = '/retail/orders/7'

/** Writes a chain beside its document, and gives the arguments that name both. */
function chain(scratch, length) {
  const step = (_, index) => ({
    name: `step${index}`,
    endpoint: 'retail__get__retail_orders_order_id',
    inputs: { path_params: { order_id: index === 0 ? 7 : `$steps.step${index - 1}.response.body.id` } },
  })
  const workflow = stringify({ name: 'chain', description: 'Read orders', steps: Array.from({ length }, step) })
  const document = writeTexts(scratch, { 'orders.json': JSON.stringify(syntheticDocument(1)) })
  return [document, '--workflow', writeTexts(scratch, { [`chain-${length}.yaml`]: workflow })]
}

/** A step's time beyond that of a bare request to the backend. */
async function stepOverhead(scratch) {
  const [backend, dir] = [await startBackend(), path.join(scratch, 'chain-skill')]
  await runNode([X, 'emit', ...chain(scratch, STEPS_RUN), '--out', dir], scratch)
  const server = startRpc([SERVE, '--skill', dir, '--base-url', backend.url], scratch)
  const pool = new Pool(backend.url)
  async function bareRequests() {
    for (let step = 1; step < STEPS_RUN; step++) await fetchJson(pool, { path: TARGET })
    return fetchJson(pool, { path: TARGET })
  }
  const running = timed(
    () => server.request('workflow.run', { workflow: 'chain' }),
    ({ status }) => assert.equal(status, 'ok'),
  )
  const requesting = timed(bareRequests, ({ url }) => assert.equal(url, TARGET))
  const [run, bare] = await turnAbout([running, requesting], { rounds: 25, warmUp: 5 })
  assert.equal(backend.requests, 2 * 30 * STEPS_RUN)
  await server.close()
  return (run.ms - bare.ms) / STEPS_RUN
}

function compiling(scratch, length) {
  const args = [X, 'parse', ...chain(scratch, length)]
  return async () => {
    const { ms, stdout } = await runNode(args, scratch)
    assert.equal(JSON.parse(stdout).workflows[0].steps.length, length)
    return { ms }
  }
}

/** Four times the steps take four times as long if compiling is linear, and sixteen times if it is quadratic. */
export async function workflow({ scratch }) {
  const contestants = [1, 1000, 4000].map((length) => compiling(scratch, length))
  const [one, thousand, more] = await turnAbout(contestants, { rounds: 5 })
  const against = { name: '1,000 steps', value: thousand.ms - one.ms }
  return [
    row('What a workflow step adds to its request', time, await stepOverhead(scratch), { max: 1 }),
    row('Compiling 4,000 steps, less the time for one', time, more.ms - one.ms, { against, maxRatio: 5 }),
  ]
}
