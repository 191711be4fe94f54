import fs from 'node:fs'
import path from 'node:path'
import { createRuntime } from '@x-cli/serve/runtime'
import { expect, test } from 'vitest'
import { identifyCaller, identifyPayer } from '../../packages/runtime/src/store/caller.js'
import { irOf } from '../support/compile.js'
import { desk } from '../support/desk.js'
import { scratch } from '../support/files.js'
import { ruledDesk } from '../support/ruled.js'

const READ = { id: '1', tenantId: 'a' }
const UPDATE = { ...READ, body: { name: 'Ada' } }
const fixedTo = (variable) => ({ updateCustomer: { fixed: { tenantId: `\${${variable}}` } } })

async function identifier(operations = {}, identify = identifyCaller) {
  const ir = await irOf(desk(), { operations })
  return (context, { address = 'http://127.0.0.1:1/', name = ir.name, ...options } = {}) =>
    identify({ ir: { ...ir, name }, options, backends: { addresses: () => [address] } }, context)
}

test('callers who may be two people, and other skills and backends, have keys of their own', async () => {
  const identify = await identifier()
  const keys = await Promise.all([
    identify({}),
    identify({}, { address: 'http://127.0.0.1:2/' }),
    identify({}, { name: 'other' }),
    identify({}, { mock: true }),
    identify({ credential: '' }),
    identify({ subject: 'ann', claims: { iss: 'another issuer' } }),
    ...['ann', 'bob'].flatMap((who) => [
      identify({ subject: who }),
      identify({ subjectToken: who }),
      identify({ hostToken: who }),
      identify({ hostToken: 'team', credential: who }),
      identify({ credentials: { a: '', b: who } }),
      identify({ context: { user: who } }),
      identify({ context: { user: who }, credential: '' }),
      identify({ context: new Map([['user', who]]) }),
      identify({ context: { user: () => who } }),
      identify({ context: { user: who } }, { authOf: () => 'shared' }),
      identify({}, { authOf: () => who }),
      identify({}, { authOf: (call) => call.arguments.body.owner }),
      identify({}, { account: who }),
      identify({}, { platform: { user: () => who } }),
      identify({ context: who }, { caller: (name) => name }),
    ]),
  ])
  expect(keys.filter((key, index) => keys.indexOf(key) < index)).toEqual([])
})

test('a caller keeps the key with a new token, another door or a context in another order', async () => {
  const identify = await identifier()
  const jwt = (token) => ({ subject: 'ann', subjectToken: token, claims: { iss: 'i', jti: token }, door: token })
  const named = { caller: async ({ user }) => user, authOf: () => crypto.randomUUID() }
  expect(await identify(jwt('mcp'))).toBe(await identify(jwt('gateway')))
  expect(await identify({ context: { a: 1, b: 2n } })).toBe(await identify({ context: { b: 2n, a: 1 } }))
  expect(await identify({ context: { user: 'ann', request: 1 } }, named)).toBe(
    await identify({ context: { user: 'ann', request: 2 } }, named),
  )
})

test('callers whose credential cannot be found share one counter', async () => {
  const [identify, options] = [await identifier({}, identifyPayer), { authOf: (call) => call.arguments.body.owner }]
  expect(await identify({}, options)).toBe(await identify({}, options))
})

test('one subject is two callers where a fixed value differs', async () => {
  const identify = await identifier(fixedTo('jwt.org'))
  const inOrg = (org) => identify({ subject: 'ann', claims: { org } })
  expect(new Set(await Promise.all([inOrg('a'), inOrg('a'), inOrg('b'), inOrg()])).size).toBe(3)
})

test("maxPerHour bounds each caller's writes, also of many at once, and no read or preview", async () => {
  const { call, sent } = await ruledDesk({ operations: {}, writes: { maxPerHour: 3 }, store: scratch() })
  const write = async (subject, mode) => (await call('updateCustomer', UPDATE, { subject, mode })).error?.code ?? 'ok'
  expect(await write('ann', 'preview')).toBe('ok')
  const results = await Promise.all(Array.from({ length: 5 }, () => write('ann')))
  expect(results.sort()).toEqual(['NOT_ALLOWED', 'NOT_ALLOWED', 'ok', 'ok', 'ok'])
  expect(await write('bob')).toBe('ok')
  expect((await call('getCustomer', READ, { subject: 'ann' })).error).toBeFalsy()
  expect(sent().filter((line) => line.startsWith('PATCH'))).toHaveLength(4)
})

test('a request id in the context does not lift maxPerHour', async () => {
  const skill = await irOf(desk(), { writes: { maxPerHour: 1 } })
  const fetch = () => Response.json({})
  const runtime = createRuntime({ skill, fetch, auth: ({ context }) => context.user })
  const codes = []
  for (const [request, user] of ['ann', 'ann', 'bob'].entries()) {
    codes.push((await runtime.call('updateCustomer', UPDATE, { context: { user, request } })).error?.code)
  }
  expect(codes).toEqual([undefined, 'NOT_ALLOWED', undefined])
})

test('where the store is down, reads go on and a counted write is refused', async () => {
  const store = path.join(scratch(), 'file')
  fs.writeFileSync(store, '')
  const { call, sent } = await ruledDesk({ operations: {}, writes: { maxPerHour: 3 }, store })
  expect((await call('updateCustomer', UPDATE)).error.code).toBe('STORE_UNAVAILABLE')
  expect((await call('getCustomer', READ)).error).toBeFalsy()
  expect(sent()).toEqual(['GET /customers/1?tenantId=a'])
})
