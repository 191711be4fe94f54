// What the real clients do not send or show: raw lines, batches, and another caller's cancellation.
import { once } from 'node:events'
import { SUPPORTED_PROTOCOL_VERSIONS } from '@modelcontextprotocol/server'
import { expect, test } from 'vitest'
import { LEGACY_REVISIONS } from '../../packages/runtime/src/doors/mcp/service.js'
import { backend } from '../support/backend.js'
import { envelopeOf, mcpClient, rpcPeer } from '../support/commands.js'
import { documentWith, irOf } from '../support/compile.js'
import { scratch } from '../support/files.js'
import { getPet, holdingBackend, hosted, petstoreSkill, send } from '../support/hosting.js'

const hello = (protocolVersion) => ({ protocolVersion, capabilities: {}, clientInfo: { name: 'test', version: '1' } })
const handshake = (revision) => ({ jsonrpc: '2.0', id: 0, method: 'initialize', params: hello(revision) })
const cancel = (requestId) => ({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } })

test('the transports know the revisions that the SDK settles on', async () => {
  expect(LEGACY_REVISIONS).toEqual(SUPPORTED_PROTOCOL_VERSIONS)
  const skill = await petstoreSkill()
  const settled = async (revision) =>
    (await rpcPeer(skill, ['--mcp']).request('initialize', hello(revision))).result.protocolVersion
  expect(await Promise.all(['2024-11-05', '1999-01-01'].map(settled))).toEqual(['2024-11-05', LEGACY_REVISIONS[0]])
})

test('a batch of 2025-03-26 is answered as one, on stdio and over HTTP', async () => {
  const [api, skill] = [await holdingBackend(), await petstoreSkill()]
  const batch = [getPet('a', 1), getPet('slow', 2), cancel(2), { jsonrpc: '2.0', id: 3, method: 'ping' }, 7]
  const expected = [
    { id: 1, result: { isError: false } },
    { id: 3, result: {} },
    { id: null, error: { code: -32600 } },
  ]
  const peer = rpcPeer(skill, ['--mcp', '--base-url', api.url])
  await peer.request('initialize', hello('2025-03-26'))
  expect(JSON.parse((await peer.send(JSON.stringify(batch))).raw)).toMatchObject(expected)
  await peer.request('initialize', hello('2025-06-18'))
  expect((await peer.send(JSON.stringify(batch))).error.message).toContain('no batches')

  const { url } = await hosted(skill, ['--mcp', '--base-url', api.url, '--rate-limit', '20'])
  expect((await send(url, { body: batch, headers: { 'mcp-session-id': 's' } })).json).toMatchObject(expected)
  expect((await send(url, { body: [cancel(1)] })).status).toBe(202)
  expect((await send(url, { body: [handshake('2025-03-26')] })).status).toBe(400)
  expect((await send(url, { body: Array(50).fill(getPet('a')) })).status).toBe(429)
})

test("over HTTP a cancellation stops its own client's call, and not another's with the same id", async () => {
  const api = await holdingBackend()
  const { url } = await hosted(await petstoreSkill(), ['--mcp', '--base-url', api.url, '--timeout', '600'])
  const start = async () => {
    const headers = { 'mcp-session-id': (await send(url, { body: handshake('2025-06-18') })).headers['mcp-session-id'] }
    const held = api.held.length
    const answer = send(url, { body: getPet('slow', 1), headers })
    await expect.poll(() => api.held.length).toBe(held + 1)
    return { headers, answer }
  }
  const [ada, bo] = [await start(), await start()]
  await send(url, { body: cancel('1'), headers: bo.headers })
  await send(url, { body: cancel(1), headers: ada.headers })
  expect((await ada.answer).text).toBe('')
  await expect.poll(() => api.held[0].closed).toBe(true)
  api.held[1].end('{"id":"slow"}')
  expect(envelopeOf((await bo.answer).json.result).data.id).toBe('slow')
})

test('long integers keep their digits in every revision, on stdio and over HTTP', async () => {
  const long = '9223372036854775807'
  const parameters = [{ name: 'id', in: 'query', schema: { type: 'integer' } }]
  const skill = scratch({
    '.x-cli/ir.json': await irOf(documentWith({ '/a': { get: { parameters, responses: {} } } })),
  })
  const api = await backend(({ url }) => ({
    headers: { 'content-type': 'application/json' },
    body: `[${url.slice(6)}]`,
  }))
  const args = ['--mcp', '--base-url', api.url]
  const { url } = await hosted(skill, args)
  const modern = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call', 'mcp-name': 'a__get__a' }
  const claim = '"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}'
  for (const [meta, headers] of [
    ['', {}],
    [claim, modern],
  ]) {
    const params = `{"name":"a__get__a","arguments":{"id":${long}},"_meta":{${meta}}}`
    const body = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":${params}}`
    expect((await rpcPeer(skill, args).send(body)).result.content[0].text).toContain(`[${long}]`)
    expect((await send(url, { body, headers })).json.result.content[0].text).toContain(`[${long}]`)
  }
})

test('a result with an image stays under 1 MB', async () => {
  const api = await backend(({ url }) => ({
    headers: { 'content-type': 'image/png' },
    body: Buffer.alloc(Number(url.split('/').pop()), 1),
  }))
  const client = await mcpClient(await petstoreSkill(), ['--base-url', api.url, '--downloads', scratch()])
  const [small, large] = await Promise.all(['740000', '900000'].map((size) => client.callTool(getPet(size).params)))
  expect(small.content.map(({ type }) => type)).toEqual(['text', 'image'])
  expect(JSON.stringify(small).length).toBeLessThan(1_000_000)
  expect(large.content).toHaveLength(1)
  expect(envelopeOf(large)).toMatchObject({ data: { size: 900_000 }, meta: { note: expect.stringContaining('1 MB') } })
})

test('a question that nobody is left to answer does not keep the server alive', async () => {
  const document = documentWith({ '/a': { delete: { responses: {} } } })
  const skill = scratch({ '.x-cli/ir.json': await irOf(document, { operations: { '*': { confirm: true } } }) })
  const api = await backend()
  const peer = rpcPeer(skill, ['--mcp', '--base-url', api.url])
  await peer.request('initialize', { ...hello('2025-06-18'), capabilities: { elicitation: {} } })
  expect((await peer.request('tools/call', { name: 'a__delete__a' })).method).toBe('elicitation/create')
  peer.child.stdin.end()
  expect(await once(peer.child, 'exit')).toEqual([0, null])
  expect(api.seen).toEqual([])
})
