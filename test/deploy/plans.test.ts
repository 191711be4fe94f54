// Plan, apply and undo across two replicas behind nginx, which share a real Valkey.
import { exportJWK, generateKeyPair, SignJWT } from 'jose'
import { beforeAll, expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { envelopeOf } from '../support/commands.js'
import { documentWith, irOf } from '../support/compile.js'
import { json, operation, param, text } from '../support/desk.js'
import { scratch } from '../support/files.js'
import { hosted, send, toolCall } from '../support/hosting.js'
import { installValkey, nginxBefore, startValkey } from './servers.js'

beforeAll(installValkey)

const TASK = { type: 'object', properties: { id: text, owner: text } }
const TASKS = documentWith({
  '/tasks': { get: operation('listTasks', [], undefined, json({ type: 'array', items: TASK })) },
  '/tasks/{id}': {
    get: operation('getTask', [param('id', 'path')], undefined, json(TASK)),
    patch: operation('updateTask', [param('id', 'path')], TASK, json(TASK)),
  },
})
const HAND_OVER = `for (const { id, owner } of await api.listTasks({})) {
  if (owner === 'erin') await api.updateTask({ id, body: { owner: 'ada' } })
}`

async function deploy() {
  const tasks = ['erin', 'erin', 'erin', 'bo'].map((owner, id) => ({ id: String(id), owner }))
  const api = await backend(({ url, text }) => {
    const task = tasks[url.split('/')[2]]
    return { json: task ? Object.assign(task, JSON.parse(text || '{}')) : tasks }
  })
  const { publicKey, privateKey } = await generateKeyPair('ES256')
  const skill = scratch({ '.x-cli/ir.json': await irOf(TASKS), 'keys.json': { keys: [await exportJWK(publicKey)] } })
  const [valkey, iss, aud] = [await startValkey(), 'https://127.0.0.1/issuer', 'https://127.0.0.1/mcp']
  const flags = ['--mcp', '--scripts', '--base-url', api.url, '--store', valkey.url]
  const jwt = ['--jwt-issuer', iss, '--jwt-jwks', 'keys.json', '--public-url', aud]
  // Each has a state folder of its own, as on two machines.
  const start = () => hosted(skill, [...flags, ...jwt], { cwd: skill, env: { ...process.env, X_CLI_HOME: scratch() } })
  const replicas = await Promise.all([start(), start()])
  const proxy = await nginxBefore(replicas)

  async function run(url, sub, args) {
    const claims = new SignJWT({ iss, aud, sub, jti: crypto.randomUUID() }).setExpirationTime('5m')
    const authorization = `Bearer ${await claims.setProtectedHeader({ alg: 'ES256' }).sign(privateKey)}`
    return envelopeOf((await send(url, { body: toolCall('run_script', args), headers: { authorization } })).json.result)
  }
  const owners = () => tasks.map(({ owner }) => owner).join()
  return { valkey, replicas, proxy, run, owners, countWrites: () => api.seen.filter(({ text }) => text).length }
}

const undo = (run) => ({ code: `return undo(${JSON.stringify(run)})` })

test('a plan of one replica is applied once by both, and undone by the other, for its caller alone', async () => {
  const { replicas, proxy, run, owners, countWrites } = await deploy()
  const [one, other] = replicas
  const { plan } = (await run(one.url, 'ann', { code: HAND_OVER, plan: true })).meta
  expect([plan.changes.length, countWrites()]).toEqual([3, 0])
  const [foreign, unknown] = [await run(proxy, 'bob', { apply: plan.id }), await run(proxy, 'bob', { apply: 'none' })]
  expect(JSON.stringify(foreign).replace(plan.id, 'none')).toBe(JSON.stringify(unknown))

  const served = () => replicas.map(({ logs }) => logs.filter(({ subject }) => subject === 'ann').length)
  await Promise.all(Array.from({ length: 6 }, () => run(proxy, 'ann', { apply: plan.id })))
  await expect.poll(() => Math.min(...served())).toBeGreaterThan(1)
  const { meta } = await run(other.url, 'ann', { apply: plan.id })
  expect([owners(), countWrites(), meta.writes]).toEqual(['ada,ada,ada,bo', 3, { updateTask: 3 }])

  expect((await run(proxy, 'bob', undo(meta.run))).error.message).toContain('There is no run')
  expect(countWrites()).toBe(3)
  one.child.kill('SIGKILL')
  await one.exited
  expect((await run(proxy, 'ann', undo(meta.run))).data).toEqual({ restored: 3, skipped: [] })
  expect([owners(), countWrites()]).toEqual(['erin,erin,erin,bo', 6])
})

test('while Valkey is down, a script reads but cannot write, and a plan outlasts that', async () => {
  const { valkey, proxy, run, owners, countWrites } = await deploy()
  const { plan } = (await run(proxy, 'ann', { code: HAND_OVER, plan: true })).meta
  await valkey.kill()
  expect((await run(proxy, 'ann', { code: 'return (await api.listTasks({})).length' })).data).toBe(4)
  for (const args of [{ apply: plan.id }, { code: HAND_OVER }]) {
    expect((await run(proxy, 'ann', args)).error.message).toMatch(/store .* cannot be used.*ECONNREFUSED/)
  }
  expect(countWrites()).toBe(0)
  await valkey.start()
  expect([(await run(proxy, 'ann', { apply: plan.id })).error, owners()]).toEqual([null, 'ada,ada,ada,bo'])
})
