// What users stored with a release must keep its meaning. Add fixtures for a new version; never change these.
import fs from 'node:fs'
import { describe, expect, test } from 'vitest'
import { backend } from './support/backend.js'
import { mcpClient, rpcPeer, x } from './support/commands.js'
import { fixture, scratch } from './support/files.js'

async function builtAgain() {
  const cwd = scratch()
  fs.cpSync(fixture('skills/v1-sources'), cwd, { recursive: true })
  await x(['emit'], { cwd, reject: true })
  return `${cwd}/dist/skills/openai/depot`
}

describe.each([
  ['a skill folder of IR version 1', () => fixture('skills/v1')],
  ['its config, workflows and CliSpec, built today', builtAgain],
])('%s', (_, folderOf) => {
  test('makes the same requests', async () => {
    const crate = { id: 7, label: 'tea', state: 'open' }
    const api = await backend(({ url }) => ({ json: url === '/session' ? { data: { token: 'granted-0001' } } : crate }))
    const rpc = rpcPeer(await folderOf(), [
      '--base-url',
      api.url,
      '--auth',
      fixture('skills/v1-sources/credentials.yaml'),
    ])
    const call = async (name, args) => (await rpc.request('tool.call', { name, arguments: args })).result

    await rpc.request('call', { endpoint_id: '货箱__get__crates', query: { zone: ['a', 'b'], 'filter[by]': { n: 1 } } })
    const { relates } = await call('crates__get__crates_crateId', { crateId: 7 })
    expect(relates[0]).toMatchObject({ id: 'crates__put__crates_crateId', args: { crateId: 7 } })
    await call(relates[0].id, { ...relates[0].args, body: { seal: { by: 'ada' } } })
    expect((await call('crates__post__crates', { body: { label: '7' } })).error.code).toBe('INVALID_ARGUMENTS')
    expect((await call('restock', { labels: ['tea', 'rye'] })).data).toEqual({
      state: 'open',
      literal: '$input.labels',
    })
    expect((await call('show_argv', { loud: true, text: 'a b' })).data).toEqual(['argv', '--count=3', '--loud', 'a b'])

    expect(api.seen.map(({ method, url, text }) => decodeURIComponent(`${method} ${url} ${text}`).trim())).toEqual([
      'POST /session {"username":"ada","password":"example"}',
      'GET /crates?zone=a|b&filter[by]={"n":1}',
      'GET /crates/7',
      'PUT /crates/7 seal[by]=ada',
      'POST /crates {"label":"new tea"}',
      'POST /crates {"label":"new rye"}',
      'GET /crates/7',
    ])
    expect(api.seen.at(-1).headers).toMatchObject({ authorization: 'Bearer granted-0001', 'x-tenant': 'north' })
    expect((await rpc.request('search', { query: 'seal a crate' })).result.results[0].id).toBe(relates[0].id)
  })

  test('has the same tool names and arguments', async () => {
    const { tools } = await (await mcpClient(await folderOf())).listTools()
    const signatures = tools.map(({ name, inputSchema }) => `${name}(${Object.keys(inputSchema.properties)})`)
    expect(signatures.sort()).toEqual([
      'crates__get__crates_crateId(crateId,_select)',
      'crates__post__crates(body,_select)',
      'crates__put__crates_crateId(crateId,body,_select)',
      'get__crates_8e4793(page,zone,filter_by,_select)',
      'lookup(id,_select)',
      'restock(labels,arg_19f83d,_select)',
      'show_argv(count,loud,text,_select)',
    ])
  })
})

test.each(['v2', 'v3'])('a stored skill %s keeps its rules, its two APIs and its saved script', async (version) => {
  const crm = await backend(() => ({ json: { id: 'c1', name: 'Ada', nationalId: '078-05-1120' } }))
  const billing = await backend(() => ({ json: [{ euros: 30 }, { euros: 12 }] }))
  const urls = ['--base-url', `crm=${crm.url}`, '--base-url', `billing=${billing.url}`]
  const rpc = rpcPeer(fixture(`skills/${version}`), urls, { env: { ...process.env, TENANT: 'north' } })
  const call = async (name, args) => {
    const { result, error } = await rpc.request('tool.call', { name, arguments: args })
    return result?.error?.code ?? result?.data ?? error.message
  }

  expect(await call('crm.getCustomer', { id: 'c1' })).toEqual({ id: 'c1', name: 'Ada', nationalId: '[masked]' })
  expect(await call('crm.editCustomer', { id: 'c1', body: { creditLimit: 9 } })).toBe('INVALID_ARGUMENTS')
  expect(await call('crm.deleteCustomer', { id: 'c1' })).toBe('CONFIRMATION_REQUIRED')
  expect(await call('billing.createRefund', { id: 'i1' })).toMatch(/NOT_ALLOWED|NOT_FOUND/)
  expect(await call('owed', { customerId: 'c1' })).toBe(42)
  expect([...crm.seen, ...billing.seen].map(({ method, url }) => `${method} ${url}`)).toEqual([
    'GET /customers/c1?tenantId=north',
    'GET /invoices?customerId=c1&tenantId=north',
  ])
})
