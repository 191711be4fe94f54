// `confirm` and lost connections on a hosted server, for the clients that begin with a handshake.
import { once } from 'node:events'
import http from 'node:http'
import { expect, test } from 'vitest'
import { boardBackend, boardDocument } from '../support/board.js'
import { envelopeOf } from '../support/commands.js'
import { irOf } from '../support/compile.js'
import { fixture, scratch } from '../support/files.js'
import { askingClient, holdingBackend, hosted, send, toolCall } from '../support/hosting.js'

const STREAM = { accept: 'application/json, text/event-stream', 'content-type': 'application/json' }
const remove = toolCall('deleteTask', { id: 't1', _confirm: true })

async function host(...flags) {
  const board = await boardBackend()
  const ir = await irOf(boardDocument(), { operations: { deleteTask: { confirm: true } } })
  const server = await hosted(scratch({ '.x-cli/ir.json': ir }), ['--mcp', '--base-url', board.api.url, ...flags])
  return { ...board, ...server }
}

async function shakeHands(url, capabilities, headers = {}) {
  const params = { protocolVersion: '2025-11-25', capabilities, clientInfo: { name: 'test', version: '1' } }
  const reply = await send(url, { body: { jsonrpc: '2.0', id: 0, method: 'initialize', params }, headers })
  return { ...headers, 'mcp-session-id': reply.headers['mcp-session-id'] }
}

const post = (url, body, headers) =>
  http
    .request(url, { method: 'POST', headers: { ...STREAM, ...headers } })
    .on('error', () => {})
    .end(JSON.stringify(body))

/** Starts a call whose answer is a stream. `next()` gives its next message. */
async function openStream(url, body, headers) {
  const [res] = await once(post(url, body, headers), 'response')
  const chunks = res.setEncoding('utf8')[Symbol.asyncIterator]()
  return { next: async () => JSON.parse(/data: (.*)/.exec((await chunks.next()).value)[1]), drop: () => res.destroy() }
}

const yesTo = ({ id }) => ({ jsonrpc: '2.0', id, result: { action: 'accept', content: { confirm: true } } })

test('a client of each revision is asked, whatever _confirm says, and its wait takes no place', async () => {
  const { url, writes } = await host('--max-concurrent', '2')
  const revisions = ['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25', '2026-07-28']
  for (const [at, revision] of revisions.entries()) {
    const answers = [false, true]
    const client = await askingClient(url, revision, () => answers.shift())
    expect(envelopeOf(await client.callTool(remove.params)).error.code).toBe('CONFIRMATION_DECLINED')
    await client.callTool(remove.params)
    expect([answers, writes().length]).toEqual([[], at + 1])
  }
  const session = await shakeHands(url, { elicitation: {} })
  const questions = []
  for (const id of [1, 2, 3]) questions.push(await (await openStream(url, { ...remove, id }, session)).next())
  expect((await send(url, { body: yesTo(questions[2]), headers: session })).status).toBe(202)
})

test('only the caller and the session that were asked can answer, and only once', async () => {
  const { url, writes } = await host('--http-token', 'ann', '--http-token', 'bob')
  const [ann, annAgain, bob] = await Promise.all(
    ['ann', 'ann', 'bob'].map((token) => shakeHands(url, { elicitation: {} }, { authorization: `Bearer ${token}` })),
  )
  const stream = await openStream(url, remove, ann)
  const body = yesTo(await stream.next())
  for (const headers of [bob, annAgain, { ...ann, authorization: bob.authorization }])
    expect((await send(url, { body, headers })).status).toBe(400)
  expect(writes()).toEqual([])
  expect((await send(url, { body, headers: ann })).status).toBe(202)
  expect([envelopeOf((await stream.next()).result).error, writes()]).toEqual([null, ['DELETE /tasks/t1']])
  expect((await send(url, { body, headers: ann })).status).toBe(400)
})

test('_confirm counts only for a client that declared no forms, not for one that takes no stream', async () => {
  const { url, writes } = await host()
  const codes = []
  for (const capabilities of [{ elicitation: { form: {} } }, { elicitation: { url: {} } }]) {
    const { json } = await send(url, { body: remove, headers: await shakeHands(url, capabilities) })
    codes.push([envelopeOf(json.result).error?.code, writes().length])
  }
  expect(codes).toEqual([
    ['CONFIRMATION_REQUIRED', 0],
    [undefined, 1],
  ])
})

test('a lost connection withdraws its question', async () => {
  const { url, writes, child, exited } = await host('--drain-timeout', '600')
  const stream = await openStream(url, remove, await shakeHands(url, { elicitation: {} }))
  await stream.next()
  stream.drop()
  child.kill('SIGTERM')
  expect([await exited, writes()]).toEqual([0, []])
})

test.each([undefined, 1])(
  'a workflow outlasts its connection and a drain (progress token: %s)',
  async (progressToken) => {
    const api = await holdingBackend()
    const steps = ['a', 'slow', 'slow'].map((petId, at) => ({
      name: `s${at}`,
      endpoint: 'pet__get__pets_petId',
      inputs: { path_params: { petId } },
    }))
    const ir = await irOf(
      fixture('petstore/openapi.yaml'),
      { workflows: 'w.json' },
      { 'w.json': { name: 'move', steps } },
    )
    const { url, logs, child, exited } = await hosted(scratch({ '.x-cli/ir.json': ir }), [
      '--mcp',
      '--base-url',
      api.url,
    ])
    const body = { ...toolCall('move'), params: { name: 'move', _meta: { progressToken } } }
    const connection = post(url, body, await shakeHands(url, {}))
    await expect.poll(() => api.held.length).toBe(1)
    connection.destroy()
    await expect.poll(() => logs.some(({ rpc }) => rpc === 'tools/call')).toBe(true)
    child.kill('SIGTERM')
    await expect.poll(() => logs.at(-1)).toMatchObject({ event: 'draining', calls: 1 })
    api.held[0].end('{}')
    await expect.poll(() => api.held.length).toBe(2)
    api.held[1].end('{}')
    expect(await exited).toBe(0)
  },
)
