import { once } from 'node:events'
import net from 'node:net'
import path from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { listen } from '../support/backend.js'
import { envelopeOf } from '../support/commands.js'
import { readText, repoRoot, scratch } from '../support/files.js'
import { getPet, hosted, legacyHttpClient, modernHttpClient, petstoreSkill, send } from '../support/hosting.js'

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

/** Runs nginx with the example's configuration, on free ports. */
async function nginxBefore(replicas) {
  const port = await freePort()
  const ports = { 8080: port, 8081: new URL(replicas[0].url).port, 8082: new URL(replicas[1].url).port }
  const example = readText(repoRoot, 'examples/deploy/nginx.conf').replace(/\b808[012]\b/g, (usual) => ports[usual])
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`)
  const main = 'daemon off; master_process off; pid nginx.pid; events {}'
  const dir = scratch({ 'nginx.conf': `${main} http { access_log off; ${folders.join(' ')}\n${example} }` })
  const env = { PATH: `${process.env.PATH}${path.delimiter}/usr/sbin` }
  const nginx = execa('nginx', ['-p', dir, '-c', 'nginx.conf', '-e', 'stderr'], { env })
  onTestFinished(() => void nginx.kill('SIGKILL'))
  const origin = `http://127.0.0.1:${port}`
  await Promise.race([nginx, expect.poll(async () => (await send(`${origin}/healthz`)).status).toBe(200)])
  return `${origin}/mcp`
}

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
