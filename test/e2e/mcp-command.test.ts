// The same behaviour for the real clients of both generations, on stdio and over HTTP.
import { createHash } from 'node:crypto'
import { ResultSchema } from '@modelcontextprotocol/sdk/types.js'
import { encode } from 'gpt-tokenizer/encoding/o200k_base'
import { describe, expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { emit, envelopeOf, mcpClient } from '../support/commands.js'
import { fixture, readJson, readText, writeFiles } from '../support/files.js'
import {
  holdingBackend,
  hosted,
  legacyHttpClient,
  modernHttpClient,
  modernStdioClient,
  petstoreSkill,
} from '../support/hosting.js'

const overHttp = (connect) => async (skill, args) => connect((await hosted(skill, ['--mcp', ...args])).url)
const namesOf = async (client) => (await client.listTools()).tools.map(({ name }) => name)
const pet = (petId) => ({ name: 'pet__get__pets_petId', arguments: { petId } })

describe.each([
  ['2025-11-25', 'stdio', mcpClient],
  ['2025-11-25', 'HTTP', overHttp(legacyHttpClient)],
  ['2026-07-28', 'stdio', modernStdioClient],
  ['2026-07-28', 'HTTP', overHttp(modernHttpClient)],
])('a client of %s on %s', (revision, transport, connect) => {
  const isModern = revision === '2026-07-28'
  const callWith = (client, params, options) =>
    isModern ? client.callTool(params, options) : client.callTool(params, undefined, options)

  test('lists tools, and gets results, images and errors', async () => {
    const api = await backend(({ url }) => {
      if (url === '/pets/photo') return { headers: { 'content-type': 'image/png' }, body: Buffer.of(137, 80, 78, 71) }
      return { status: url === '/pets/gone' ? 404 : 200, json: { id: 'p7' } }
    })
    const client = await connect(await petstoreSkill(), ['--base-url', api.url])
    const { tools } = await client.listTools()
    expect(client.getInstructions()).toContain('Shelter API')
    expect(tools.find(({ name }) => name === 'pet__get__pets').annotations.readOnlyHint).toBe(true)
    expect(tools.some(({ name }) => name === 'show_argv')).toBe(transport === 'stdio')
    await expect(client.listTools({ cursor: 'x' })).rejects.toMatchObject({ code: -32602 })

    expect(envelopeOf(await client.callTool(pet('p7')))).toMatchObject({ data: { id: 'p7' }, meta: { status: 200 } })
    const { content } = await client.callTool(pet('photo'))
    expect(content[1]).toEqual({ type: 'image', data: 'iVBORw==', mimeType: 'image/png' })
    expect((await client.callTool(pet('gone'))).isError).toBe(true)
    expect(envelopeOf(await client.callTool(pet(undefined))).error.code).toBe('INVALID_ARGUMENTS')
    await expect(client.callTool({ name: 'nope' })).rejects.toMatchObject({ code: -32602 })
  })

  test('follows a slow workflow, calls beside it, cancels it, and hears of new tools', async () => {
    const [api, skill] = await Promise.all([holdingBackend(), petstoreSkill()])
    const client = await connect(skill, ['--base-url', api.url, '--timeout', '600'])
    const heard = []
    client.fallbackNotificationHandler = async ({ method }) => heard.push(method)
    if (isModern) await client.listen({ toolsListChanged: true })

    const cancel = new AbortController()
    const progress = []
    const options = { signal: cancel.signal, onprogress: (note) => progress.push(note) }
    const slow = callWith(client, { name: '领养并确认', arguments: { tag: 'cat' } }, options).catch(() => 'cancelled')
    await expect.poll(() => progress).toContainEqual(expect.objectContaining({ progress: 1, total: 2 }))
    await expect.poll(() => api.held.length).toBe(1)
    expect(envelopeOf(await client.callTool(pet('quick'))).data.id).toBe('quick')

    writeFiles(skill, { '.x-cli/ir.json': { ...readJson(skill, '.x-cli/ir.json'), tool_mode: 'search' } })
    await expect.poll(() => heard).toContain('notifications/tools/list_changed')
    expect(await namesOf(client)).toContain('search')

    cancel.abort()
    expect(await slow).toBe('cancelled')
    await expect.poll(() => api.held[0].closed).toBe(true)
  })
})

test('search mode lists four small tools and the workflows, and runs every tool', async () => {
  const api = await backend(() => ({ json: { id: 'p7', name: 'rex' } }))
  const client = await mcpClient(await petstoreSkill(), ['--tools', 'search', '--no-scripts', '--base-url', api.url])
  const call = async (name, args) => envelopeOf(await client.callTool({ name, arguments: args }))
  const { tools } = await client.listTools()
  expect(tools.map(({ title }) => title)).toEqual(['Search', 'Describe', 'Read', 'Call', '领养并确认'])
  expect(encode(JSON.stringify(tools.slice(0, 4))).length).toBeLessThan(400)

  const { results } = (await call('search', { query: 'read one order' })).data
  expect((await call('describe', { id: results[0].id })).data.schema).toContain('orderId')
  expect((await call('describe', { id: 'nope' })).error.code).toBe('TOOL_NOT_FOUND')

  const admit = { id: 'pet__post__pets', arguments: { body: { name: 'rex' } } }
  expect((await call('read', admit)).error).toEqual({ code: 'NOT_ALLOWED', message: expect.stringContaining('"call"') })
  expect((await call('call', { id: admit.id, body: {} })).error.message).toContain('inside "arguments"')
  expect(api.seen).toEqual([])

  expect((await call('call', admit)).relates).toContainEqual(expect.objectContaining({ args: { petId: 'p7' } }))
  const read = await call('read', { id: 'pet__get__pets_petId', arguments: '{"petId":"p7","_select":["name"]}' })
  expect(read.data).toEqual({ name: 'rex' })
  expect((await call('pet__get__pets_petId', { petId: 'p7' })).data.id).toBe('p7')
})

describe('the skills extension', () => {
  /** The pages that a server offers, by path, each checked against its digest. */
  async function pagesOffered(client) {
    const { skills } = await client.request({ method: 'skills/list', params: {} }, ResultSchema)
    const pages = {}
    for (const { uri, digest } of skills[0].resources) {
      const [{ text }] = (await client.readResource({ uri })).contents
      expect(digest).toBe(`sha256:${createHash('sha256').update(text).digest('hex')}`)
      pages[decodeURIComponent(new URL(uri).pathname.slice(1))] = text
    }
    return pages
  }

  test("offers a folder's pages, and never its credentials", async () => {
    const skill = await emit(fixture('petstore/openapi.yaml'))
    writeFiles(skill, { 'auth.yaml': 'version: 1\ntoken: { kind: bearer, bearer: s3cret }\n' })
    const client = await modernStdioClient(skill, ['--base-url', (await backend()).url])
    const pages = await pagesOffered(client)
    for (const page of ['SKILL.md', 'endpoints/Supply Orders__get__orders_orderId.md']) {
      expect(pages[page]).toBe(readText(skill, page))
    }
    const uri = `skill://${client.getServerVersion().name}/auth.yaml`
    await expect(client.readResource({ uri })).rejects.toMatchObject({ code: -32602 })
    expect(JSON.stringify(pages)).not.toContain('s3cret')
  })

  test('tells only of what may be called', async () => {
    const skill = await emit(fixture('petstore/openapi.yaml'))
    const client = await overHttp(modernHttpClient)(skill, ['--read-only', '--base-url', (await backend()).url])
    const pages = await pagesOffered(client)
    expect(pages['SKILL.md']).toContain('(llms.txt)')
    expect(pages['llms.txt']).toContain('GET /pets')
    expect(JSON.stringify(pages)).not.toContain('POST /pets')
  })
})
