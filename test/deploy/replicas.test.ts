import { setTimeout as delay } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { listen } from '../support/backend.js'
import { envelopeOf } from '../support/commands.js'
import { getPet, hosted, legacyHttpClient, modernHttpClient, petstoreSkill } from '../support/hosting.js'
import { nginxBefore } from './servers.js'

test('one of two replicas behind nginx ends under load, and no read fails or runs twice', async () => {
  let backendCalls = 0
  const api = await listen(async (req, res) => {
    backendCalls++
    // So that calls are in flight when the signal comes.
    await delay(5)
    res.setHeader('content-type', 'application/json').end(JSON.stringify({ id: req.url.split('/').pop() }))
  })
  const skill = await petstoreSkill()
  const start = () => hosted(skill, ['--mcp', '--base-url', api, '--http-token', 'team'])
  const [leaving, staying] = await Promise.all([start(), start()])
  const url = await nginxBefore([leaving, staying])

  const failures = []
  let calls = 0
  let isDone = false
  async function keepReading(connect) {
    const client = await connect(url, { authorization: 'Bearer team' })
    while (!isDone) {
      const id = `p${++calls}`
      const outcome = await client.callTool(getPet(id).params).then(envelopeOf, String)
      if (outcome.data?.id !== id) failures.push(outcome)
    }
  }
  const readers = Array.from({ length: 16 }, (_, index) => keepReading(index % 2 ? legacyHttpClient : modernHttpClient))
  const served = ({ logs }) => logs.filter(({ rpc }) => rpc === 'tools/call').length

  await expect.poll(() => Math.min(served(leaving), served(staying)), { timeout: 120_000 }).toBeGreaterThan(300)
  leaving.child.kill('SIGTERM')
  expect(await leaving.exited).toBe(0)
  const before = served(staying)
  await expect.poll(() => served(staying), { timeout: 120_000 }).toBeGreaterThan(before + 300)
  isDone = true
  await Promise.all(readers)
  expect(failures).toEqual([])
  expect(backendCalls).toBe(calls)
})
