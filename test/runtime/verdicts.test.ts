// What comes of a call whose status does not tell: in the runtime, and in the typed client.
import path from 'node:path'
import { brotliCompressSync, gzipSync } from 'node:zlib'
import { diffTools } from '@x-cli/compiler/diff/tools'
import { describe, expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { serveCatalogue } from '../support/catalogue.js'
import { writeClient } from '../support/client.js'
import { documentWith, irOf } from '../support/compile.js'
import { readText, scratch } from '../support/files.js'
import { openBackend } from '../support/open-backend.js'
import { contentOf, serveOperation } from '../support/operation.js'
import { serveFlows } from '../support/workflows.js'

const giving = (schema, type = 'application/json') => ({
  responses: { 200: { description: 'Done', ...contentOf({ [type]: schema }) } },
})
const LIST = giving({ type: 'array' })
const FILE = giving({ type: 'string', format: 'binary' }, 'application/zip')
const PAGE = { headers: { 'content-type': 'text/html' }, body: `<!DOCTYPE html>${'Sign in. '.repeat(200)}` }
const inTurn =
  (...answers) =>
  () =>
    answers.length > 1 ? answers.shift() : answers[0]

test.each([
  ['GET', LIST, PAGE, 'UNEXPECTED_REPLY', 'failed'],
  ['GET', LIST, { headers: { 'content-type': 'text/html' }, body: '<p>' }, 'UNEXPECTED_REPLY', 'failed'],
  ['GET', FILE, PAGE, 'UNEXPECTED_REPLY', 'failed'],
  ['GET', FILE, { json: { code: 500, msg: '导出失败' } }, 'OPERATION_FAILED', 'failed'],
  ['POST', LIST, { body: '[NaN]' }, 'UNEXPECTED_REPLY', 'unknown'],
  ['POST', {}, { json: { ok: false, error: 'no_channel' } }, 'OPERATION_FAILED', 'failed'],
])(
  'a %s that is no success fails alike in a call, a script and the client (%#)',
  async (method, operation, answer, code, outcome) => {
    const api = await serveOperation(`${method} /a`, operation, { answer })
    const { error, meta, data } = await api.call()
    expect([error.code, meta.status, meta.outcome ?? 'failed']).toEqual([code, 200, outcome])
    expect(JSON.stringify(data).length).toBeLessThan(600)
    await expect(api.client()).rejects.toMatchObject({ name: 'ReplyError', code, outcome, status: 200 })
    expect((await api.catalogue.run('await api.run({})', false, {})).envelope.error).not.toBeNull()
    expect((await api.catalogue.request('run', {})).status).toBe(200)
  },
)

test.each([
  ['gzip', gzipSync, 'text/csv'],
  ['br', brotliCompressSync, 'application/x-ndjson'],
  ['gzip', gzipSync, 'application/zip'],
])('half of a %s stream is no data, and an empty body is no cut (%#)', async (encoding, compress, type) => {
  const packed = compress(Array.from({ length: 2000 }, (_, at) => Math.sin(at)).join('\n'))
  const headers = { 'content-type': type, 'content-encoding': encoding }
  const answer = inTurn(...[packed.subarray(0, packed.length >> 1), '', packed].map((body) => ({ headers, body })))
  const { call } = await serveOperation('POST /a', giving({}, type), { answer, options: { downloads: scratch() } })
  expect(await call()).toMatchObject({ error: { code: 'UNEXPECTED_REPLY' }, meta: { outcome: 'unknown' } })
  expect([(await call()).error, (await call()).error]).toEqual([null, null])
})

test('the audit log has the outcome of a write', async () => {
  const auditFile = path.join(scratch(), 'audit.jsonl')
  const answer = inTurn({}, { json: { errcode: 9 } }, { status: 504 })
  const { call } = await serveOperation('POST /a', {}, { answer, options: { auditFile } })
  for (let count = 0; count < 3; count++) await call()
  await expect
    .poll(() =>
      readText(auditFile)
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    )
    .toMatchObject([{ outcome: 'done' }, { outcome: 'failed', error: 'OPERATION_FAILED' }, { outcome: 'unknown' }])
})

test("the operator's Accept-Encoding is sent", async () => {
  const options = { extraHeaders: { 'Accept-Encoding': 'identity' } }
  const { call, sent } = await serveOperation('GET /a', {}, { options })
  expect((await sent(call())).headers['accept-encoding']).toBe('identity')
})

describe('with a login', () => {
  const auth = 'token: { kind: login, request: { url: /login, body: { password: a-long-password } } }'
  async function sendTo(answer) {
    const api = await backend(({ url }) => (url === '/login' ? { json: { access_token: 'a-long-token' } } : answer()))
    const reply = await (await openBackend({ auth, baseUrl: api.url })).send('create', { body: {} })
    return { reply, urls: api.seen.map(({ url }) => url).join(' ') }
  }

  test.each([
    [{ code: 401, msg: '认证失败' }, true],
    [{ ok: false, error: 'token_expired' }, true],
    [{ errcode: 40001, errmsg: 'invalid credential' }, true],
    [{ code: 500, msg: '库存不足' }, false],
  ])('%j logs in again: %s', async (json, renews) => {
    const { reply, urls } = await sendTo(inTurn({ json }, {}))
    expect([reply.fault, urls]).toEqual(
      renews ? [undefined, '/login /things /login /things'] : ['OPERATION_FAILED', '/login /things'],
    )
  })

  test('a POST is not repeated for a 401 from where it was redirected', async () => {
    const { reply, urls } = await sendTo(inTurn({ status: 303, headers: { location: '/receipt' } }, { status: 401 }))
    expect([reply.isInDoubt, urls]).toEqual([true, '/login /things /receipt'])
  })
})

test.each([
  [504, 404, 'unknown'],
  [504, 200, undefined],
  [429, 404, undefined],
])('a DELETE that gets %i and then %i has the outcome %s', async (first, second, outcome) => {
  const answer = inTurn({ status: first }, { status: second })
  const { call } = await serveOperation('DELETE /a', {}, { answer, options: { retries: 1 } })
  const { meta } = await call()
  expect([meta.status, meta.outcome]).toEqual([second, outcome])
})

describe('a step', () => {
  const retry = { delay: '1ms' }
  const write = { name: 'write', endpoint: 'echo', inputs: { body: {} } }

  test.each([
    [{ status: 504 }, 1, true],
    [{ status: 500 }, 1, true],
    [{ status: 503 }, 3, undefined],
    [{ json: { success: false } }, 3, undefined],
  ])('that gets %j sends its POST %i times', async (answer, count, doubt) => {
    const { run, seen } = await serveFlows({ name: 'flow', steps: [{ ...write, retry }] }, () => answer)
    const { code, data } = await run({})
    expect([code, seen.length, data.may_have_happened]).toEqual(['STEP_FAILED', count, doubt])
  })

  test('does not repeat a workflow that has written', async () => {
    const inner = { name: 'inner', steps: [write, { name: 'read', endpoint: 'listOrders' }] }
    const outer = { name: 'flow', steps: [{ name: 'all', workflow: 'inner', retry }] }
    const { catalogue, seen } = await serveFlows([outer, inner], ({ method }) => ({
      status: method === 'GET' ? 500 : 200,
    }))
    await expect(catalogue.runWorkflow('flow', {})).rejects.toThrow('500')
    expect(seen.map(({ method }) => method)).toEqual(['POST', 'GET'])
  })

  test('may accept a reported failure', async () => {
    const steps = [{ ...write, success: "$response.body#/ok == true || $response.body#/error == 'exists'" }]
    const { run } = await serveFlows({ name: 'flow', steps }, () => ({ json: { ok: false, error: 'exists' } }))
    expect((await run({})).status).toBe('ok')
  })
})

describe('the rule success', () => {
  const reply = giving({ type: 'object', properties: { rc: { type: 'string' }, ok: { type: 'boolean' } } })
  const document = documentWith({ '/a': { post: { operationId: 'run', ...reply } } })
  const ruled = (success) => ({ operations: { '*': { success } } })

  test.each([
    ["$response.body#/rc == 'Y'", { rc: 'N' }, 'OPERATION_FAILED'],
    ["$response.body#/rc == 'Y'", { rc: 'y', ok: false }, undefined],
    [false, { ok: false }, undefined],
  ])('%s judges %j', async (success, json, code) => {
    const { url: baseUrl } = await backend(() => ({ json }))
    const catalogue = await serveCatalogue(await irOf(document, ruled(success)), { baseUrl })
    const client = await import(path.join(await writeClient(document, scratch(), ruled(success)), 'index.ts'))
    expect((await catalogue.call('run', {}, {})).envelope.error?.code).toBe(code)
    expect((await client.run({ baseUrl }).catch((error) => error)).code).toBe(code)
  })

  test.each([
    ['$response.body#/okk == true', 'Did you mean "ok"?'],
    ['$response.body#/ok = true', '=='],
    ['$input.ok', 'It must read'],
  ])('%s fails the build', async (success, message) => {
    await expect(irOf(document, ruled(success))).rejects.toThrow(message)
  })

  test('is loosened when it goes', async () => {
    const changes = diffTools(await irOf(document, ruled('$response.body#/ok')), await irOf(document))
    expect(changes).toMatchObject([{ loosened: true }])
  })
})
