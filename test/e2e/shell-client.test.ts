// scripts/api.mjs, as an agent's shell runs it from a folder of its own.
import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { backend } from '../support/backend.js'
import { x } from '../support/commands.js'
import { readFiles, readText, scratch, writeFiles } from '../support/files.js'
import { shop } from '../support/workflows.js'

const skillsByConfig = new Map()

async function open(answer, files = {}) {
  const cwd = scratch({ 'openapi.json': shop, ...files })
  const [skill, config] = [path.join(cwd, 'skill'), files['x-cli.config.mjs']]
  if (skillsByConfig.has(config)) writeFiles(skill, skillsByConfig.get(config))
  else {
    await x(['emit', 'openapi.json', '--format', 'mcp', '--out', 'skill'], { cwd, reject: true })
    skillsByConfig.set(config, readFiles(skill))
  }
  const { url, seen } = await backend(answer)
  const client = path.join(cwd, 'skill/scripts/api.mjs')
  const env = { X_CLI_HOME: path.join(cwd, 'state') }
  const api = (words, input = '') =>
    execa('node', [client, ...words, '--base-url', url], { cwd, env, input, reject: false })
  return { api, seen, cwd, client, url }
}

test('text arrives as typed, and the data is printed whole', async () => {
  const items = Array.from({ length: 3000 }, (_, id) => ({ id, item: 'a rather long name' }))
  const { api, seen } = await open(() => ({ json: { items } }))
  const item = `It's "完成" $HOME`
  const { stdout, stderr } = await api(
    ['call', 'createOrder', `body.item=${item}`, '-'],
    '\ufeff{"body":{"count":2}}\r\n',
  )
  expect([JSON.parse(stdout), stderr]).toEqual([{ items }, ''])
  expect(JSON.parse(seen[0].text)).toEqual({ item, count: 2 })
})

test('a failure prints nothing, says why, and exits 1; bad usage exits 2', async () => {
  const { api } = await open(() => ({ status: 404, json: { reason: 'gone' } }))
  const outcomes = await Promise.all(
    [
      ['call', 'getOrder', 'id=7'],
      ['call', 'getOrdr'],
      ['describe', 'nothing'],
      ['call', 'getOrder', '7'],
      ['fetch'],
      [],
    ].map((words) => api(words)),
  )
  expect(outcomes.map(({ exitCode, stdout }) => [exitCode, stdout])).toEqual(
    [1, 1, 1, 2, 2, 2].map((code) => [code, '']),
  )
  expect(outcomes[0].stderr).toMatch(/NOT_FOUND.*"gone"/s)
  expect(outcomes[1].stderr).toContain('Did you mean "getOrder"')
})

test('a file is uploaded from anywhere, unless it holds credentials', async () => {
  const auth = 'token: { kind: bearer, bearer: a-long-secret-1 }'
  const { api, seen } = await open(undefined, { '报告.txt': '第一行', 'own.yaml': auth, 'state/tokens/a.json': '{}' })
  expect((await api(['call', 'upload', 'body.file=@报告.txt', 'body.note=@报告.txt'])).exitCode).toBe(0)
  expect(seen[0].text).toMatch(/filename="报告.txt".*第一行.*name="note"\r\n\r\n第一行/s)
  expect((await api(['call', 'upload', 'body.file=报告.txt'])).stderr).toContain('write @ before its path.')
  for (const word of ['body.file=@own.yaml', 'body.note=@own.yaml', 'body.note=@state/tokens/a.json']) {
    expect((await api(['call', 'upload', word, '--auth', 'own.yaml'])).stderr).toContain('holds credentials')
  }
  expect(seen).toHaveLength(1)
})

test('--out takes a download or the data, and a file that cannot be written stops the call', async () => {
  const zip = { headers: { 'content-type': 'application/zip' }, body: Buffer.of(0, 255, 1) }
  const { api, cwd, seen } = await open(({ url }) => (url === '/files' ? zip : { json: { id: 7, item: 'tea' } }))
  expect((await api(['call', 'download', '--out', 'a.zip'])).stderr).toBe('Wrote 3 bytes to a.zip.')
  await api(['call', 'getOrder', 'id=7', '--select', 'item', '--out', 'a.json'])
  expect([[...fs.readFileSync(path.join(cwd, 'a.zip'))], readText(cwd, 'a.json')]).toEqual([
    [0, 255, 1],
    '{"item":"tea"}\n',
  ])
  expect((await api(['call', 'createOrder', 'body.item=tea', '--out', 'no/such/a.json'])).exitCode).toBe(1)
  expect(seen).toHaveLength(2)
})

test('a call or a script that must be confirmed is told the flag, which then works', async () => {
  const config = 'export default { operations: { createOrder: { confirm: true } } }'
  const { api, seen } = await open(undefined, { 'x-cli.config.mjs': config })
  const script = "await api.createOrder({ body: { item: 'tea' } })"
  expect((await api(['call', 'createOrder', 'body.item=tea'])).stderr).toContain('repeat the call with --yes.')
  expect((await api(['run'], script)).stderr).toContain('with --yes createOrder.')
  expect([(await api(['run', '--yes', 'createOrder'], script)).exitCode, seen.length]).toEqual([0, 1])
})

test('x api is the same client', async () => {
  const { cwd } = await open()
  expect((await x(['api', '--skill', 'skill', 'describe', 'getOrder', 'Order'], { cwd })).stdout).toMatch(
    /^type Order = /,
  )
})

test.skipIf(process.platform === 'win32')('a reader that leaves early is no crash', async () => {
  const { client } = await open()
  expect((await execa('sh', ['-c', 'node "$0" --help | true', client])).stderr).toBe('')
})

test('a result that comes in a header is told', async () => {
  const { api } = await open(() => ({ status: 204, headers: { 'odata-entityid': '/orders(7)' } }))
  expect(await api(['call', 'createOrder', 'body.item=tea'])).toMatchObject({
    stdout: 'null',
    stderr: 'odata-entityid: /orders(7)',
  })
})

test("x api takes the runtime's flags after the command too", async () => {
  const { cwd, url } = await open(() => ({ json: { id: 7 } }))
  const { stdout } = await x(['api', 'call', 'getOrder', 'id=7', '--skill', 'skill', '--base-url', url], { cwd })
  expect(stdout).toBe('{"id":7}')
})

test("a workflow under the Rust x-cli's name for it gets its arguments and flags", async () => {
  const steps = [{ name: 'one', endpoint: 'createOrder', inputs: { body: { item: '$input.item' } } }]
  const flow = { name: 'order', inputs: [{ name: 'item', default: 'cups' }], steps }
  const { api, seen } = await open(undefined, {
    'x-cli.config.mjs': "export default { workflows: 'order.json' }",
    'order.json': flow,
  })
  const { stdout } = await api(['call', 'workflow.order', 'item=tea', '--plan'])
  expect(seen).toEqual([])
  expect(JSON.parse(stdout).changes).toMatchObject([{ arguments: { body: { item: 'tea' } } }])
})

test('--out keeps the downloads that its data names', async () => {
  const steps = [{ name: 'one', endpoint: 'download' }]
  const flow = { name: 'fetch', steps, outputs: { archive: '$steps.one.response.body' } }
  const zip = () => ({ headers: { 'content-type': 'application/zip' }, body: Buffer.of(0, 255, 1) })
  const { api, cwd } = await open(zip, {
    'x-cli.config.mjs': "export default { workflows: 'fetch.json' }",
    'fetch.json': flow,
  })
  await api(['call', 'fetch', '--out', 'a.json'])
  const { archive } = JSON.parse(readText(cwd, 'a.json'))
  onTestFinished(() => fs.rmSync(path.dirname(archive.path), { recursive: true, force: true }))
  expect([...fs.readFileSync(archive.path)]).toEqual([0, 255, 1])
})
