// Kills the process at each request of an apply: before the backend acts, before it answers, and just after.
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import pLimit from 'p-limit'
import { expect, test } from 'vitest'
import { boardBackend, boardDocument } from '../support/board.js'
import { rpcPeer, x } from '../support/commands.js'
import { irOf } from '../support/compile.js'
import { scratch } from '../support/files.js'

const JOB = `const [first, second] = await api.listTasks({})
  await api.updateTask({ id: first.id, body: { owner: 'ada' } })
  await api.createTask({ body: { title: 'New' } })
  await api.replaceTask({ id: second.id, body: { title: 'Only' } })`
const POINTS = ['GET', 'PATCH', 'POST', 'PUT'].flatMap((method) =>
  ['before', 'unanswered', 'after'].map((moment) => ({ method, moment })),
)
const DELAYS_MS = fc.sample(fc.nat(3), { seed: 23, numRuns: POINTS.length })

async function killAndRecover(skill, { method, moment }, delayMs) {
  const point = `${moment} ${method}`
  const carriedOut = []
  let victim
  const board = await boardBackend(async (request, answer) => {
    const child = request.method === method ? victim : undefined
    const kill = () => child.kill('SIGKILL') && once(child, 'exit')
    if (child && moment === 'before') return void (await kill())
    if (request.method !== 'GET') carriedOut.push(request.method)
    const reply = answer()
    if (child && moment === 'unanswered') await kill()
    if (child && moment === 'after') void sleep(delayMs).then(kill)
    return reply
  })
  const start = board.snapshot()
  const flags = ['--base-url', board.api.url, '--store', scratch()]
  const first = rpcPeer(skill, flags)
  const { id } = (await first.request('script.run', { code: JOB, plan: true })).result.meta.plan
  victim = first.child
  await Promise.all([once(victim, 'exit'), first.request('script.run', { apply: id }).catch(() => {})])
  victim = undefined

  const second = rpcPeer(skill, flags)
  const run = async (params) => (await second.request('script.run', params)).result
  const readRuns = async () => JSON.parse((await x(['runs', '--json', '--skill', skill, ...flags])).stdout)
  const verdicts = (await readRuns()).flatMap(({ writes }) => writes.map(({ verdict }) => verdict))
  const done = verdicts.filter((verdict) => verdict === 'done').length
  expect(verdicts.slice(done), point).toEqual(verdicts.length > done ? ['unknown'] : [])
  expect([done <= carriedOut.length, carriedOut.length <= verdicts.length], point).toEqual([true, true])
  if (method !== 'GET' && moment !== 'after') expect(verdicts.at(-1), point).toBe('unknown')

  const repeat = await run({ apply: id })
  expect(carriedOut, point).toEqual(['PATCH', 'POST', 'PUT'].slice(0, carriedOut.length))
  if (!repeat.error) expect(carriedOut, point).toHaveLength(3)
  else expect(repeat.error.code, point).toBe('PLAN_INTERRUPTED')
  if (carriedOut.length === 0) return expect(board.snapshot(), point).toEqual(start)

  const { data } = await run({ code: `return undo('${repeat.meta.run}')` })
  const { t4: created, ...others } = board.snapshot()
  expect(others, point).toEqual(start)
  // A create that got no answer has no known id, so it stays, and the undo says so.
  const isCreateInDoubt = verdicts[1] === 'unknown'
  expect(
    data.skipped.map(({ tool }) => tool),
    point,
  ).toEqual(isCreateInDoubt ? ['createTask'] : [])
  if (!isCreateInDoubt) expect(created, point).toBeUndefined()
}

test('after a kill, the journal says what was written, a repeat sends nothing twice, and undo works', async () => {
  const skill = scratch({ '.x-cli/ir.json': await irOf(boardDocument()) })
  // A repeat waits some seconds for a sign of life from the first apply.
  const limit = pLimit(4)
  await Promise.all(POINTS.map((point, at) => limit(() => killAndRecover(skill, point, DELAYS_MS[at]))))
}, 240_000)
