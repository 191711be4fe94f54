// The same cases through the doors that parse a call for themselves.
import path from 'node:path'
import { createAgenticHandler } from '@x-cli/serve/agentic'
import { createRuntime } from '@x-cli/serve/runtime'
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { emit, rpcPeer } from '../support/commands.js'
import { documentWith, irOf } from '../support/compile.js'
import { scratch } from '../support/files.js'
import { contentOf, FILE } from '../support/operation.js'

const text = { type: 'string' }
const pairs = {
  name: 'pairs',
  in: 'query',
  'x-query-style': 'dotted',
  schema: { type: 'array', items: { type: 'object' } },
}
const amount = { type: 'object', properties: { amount: { type: 'number' } } }
const document = documentWith({
  "/Customers('{code}')": {
    get: {
      parameters: [{ name: 'code', in: 'path', schema: text }, pairs],
      responses: { 200: contentOf({ 'application/json': amount, 'text/csv': text }) },
    },
  },
  '/$batch': { post: { requestBody: contentOf({ 'multipart/mixed': text }) } },
  '/pay': {
    post: { operationId: 'pay', requestBody: contentOf({ 'application/json': amount, 'application/zip': FILE }) },
  },
})
const MONEY = '{"amount":1250.000000000000000001}'

test.each([
  [
    "/Customers('D''Or')?pairs[0].name=a&_accept=text/csv",
    {},
    { url: "/Customers('D''Or')?pairs[0].name=a", headers: { accept: 'text/csv' } },
  ],
  ['/$batch', { method: 'POST', body: '--b\r\n\r\nx\r\n--b--' }, { text: '--b\r\n\r\nx\r\n--b--' }],
  ['/pay', { method: 'POST', body: MONEY }, { text: MONEY }],
  [
    '/pay',
    { method: 'POST', body: 'PK', headers: { 'content-type': 'application/zip' } },
    { text: 'PK', headers: { 'content-type': 'application/zip' } },
  ],
])('the gateway passes on %s with %j', async (target, init, wanted) => {
  const { url, seen } = await backend(() => ({ body: MONEY }))
  const handler = createAgenticHandler(createRuntime({ skill: await irOf(document), baseUrl: url }))
  const response = await handler(new Request(`http://127.0.0.1${target}`, init))
  expect(await response.text()).toContain(MONEY)
  expect({ ...seen[0], url: decodeURIComponent(seen[0].url) }).toMatchObject(wanted)
})

test.each([[[]], [['--lean']]])('MCP keeps a long decimal in both directions, with %j', async (flags) => {
  const { url, seen } = await backend(() => ({ body: MONEY }))
  const skill = await emit(path.join(scratch({ 'api.json': document }), 'api.json'), '--format', 'mcp')
  const peer = rpcPeer(skill, ['--mcp', '--base-url', url, ...flags])
  await peer.request('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 't', version: '1' },
  })
  const { result } = await peer.send(
    `{"jsonrpc":"2.0","id":9,"method":"tools/call","params":{"name":"pay","arguments":{"body":${MONEY}}}}`,
  )
  expect([seen[0].text, result.content[0].text]).toEqual([MONEY, expect.stringContaining('1250.000000000000000001')])
})
