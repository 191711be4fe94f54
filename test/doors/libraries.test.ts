import { servedSkillOf } from '@x-cli/runtime'
import { createMcpSession } from '@x-cli/runtime/mcp-session'
import { answerRpc } from '@x-cli/runtime/rpc'
import { createAgenticHandler } from '@x-cli/serve/agentic'
import { toAiTools } from '@x-cli/serve/ai'
import { createMcpHandler } from '@x-cli/serve/mcp'
import { describe, expect, test } from 'vitest'
import { envelopeOf } from '../support/commands.js'
import { clientOf, petRuntime } from '../support/doors.js'
import { getPet } from '../support/hosting.js'

const GET_PET = 'pet__get__pets_petId'
const userOf = (request) => ({ user: request.headers.get('x-user') })
const post = (body, headers) => ({
  method: 'POST',
  body: JSON.stringify(body),
  headers: { 'content-type': 'application/json', ...headers },
})

test("one middleware sees a call from every door, and from a workflow's step", async () => {
  const [calls, doors] = [[], []]
  const watch = (call, next) => {
    if (call.id === GET_PET) calls.push([call.arguments.petId, call.context?.user])
    return next(call)
  }
  const { runtime } = await petRuntime({
    middleware: [watch],
    audit: ({ id, door }) => id === GET_PET && doors.push(door),
  })
  const skill = servedSkillOf(runtime)
  const rpc = (method, params) => answerRpc(skill.catalogue, { jsonrpc: '2.0', id: 1, method, params }, {})
  const mcp = createMcpHandler(runtime, { context: userOf, tools: 'search' })
  const gateway = createAgenticHandler(runtime, { context: userOf })
  const headers = { 'x-user': 'ada' }

  await runtime.call(GET_PET, { petId: 'library' }, { context: { user: 'ada' } })
  await rpc('tool.call', getPet('tool.call').params)
  await rpc('call', { endpoint_id: GET_PET, path_params: { petId: 'call' } })
  await createMcpSession({ skill }, () => {}).receive(getPet('stdio'))
  await (await clientOf(mcp, { headers })).callTool(getPet('legacy').params)
  const modern = await clientOf(mcp, { headers, modern: true })
  await modern.callTool({ name: 'read', arguments: { id: GET_PET, arguments: { petId: 'modern' } } })
  await gateway(new Request('http://localhost/pets/gateway', { headers }))
  await toAiTools(runtime, { context: { user: 'ada' } })[GET_PET].execute({ petId: 'ai' })
  await runtime.call('领养并确认', { tag: 'cat' }, { context: { user: 'bo' } })

  expect(calls).toEqual([
    ['library', 'ada'],
    ['tool.call', undefined],
    ['call', undefined],
    ['stdio', undefined],
    ['legacy', 'ada'],
    ['modern', 'ada'],
    ['gateway', 'ada'],
    ['ai', 'ada'],
    ['p7', 'bo'],
  ])
  expect(doors).toEqual(['library', 'rpc', 'rpc', 'mcp', 'mcp', 'mcp', 'gateway', 'ai', 'library'])
})

describe('createMcpHandler', () => {
  test('refuses other hosts and origins, a large body and a stream', async () => {
    const { runtime, seen } = await petRuntime()
    const allowed = { allowedHosts: ['API.example.com:8443'], allowedOrigins: ['https://app.example.com/'] }
    const handler = createMcpHandler(runtime, { ...allowed, maxBodyBytes: 200 })
    const statusAt = async (url, init) => (await handler(new Request(url, init))).status
    expect(await statusAt('http://other.example/mcp', post(getPet('a')))).toBe(403)
    expect(await statusAt('http://localhost/', post(getPet('a'), { origin: 'https://other.example' }))).toBe(403)
    expect(await statusAt('http://localhost/', post(getPet('a'.repeat(200))))).toBe(413)
    expect(await statusAt('http://localhost/', { headers: { accept: 'text/event-stream' } })).toBe(405)
    expect(seen).toEqual([])
    expect(await statusAt('https://api.example.com/x', post(getPet('a'), { origin: 'https://app.example.com' }))).toBe(
      200,
    )
  })

  test.each([false, true])('gives each caller its own tools and credential (2026-07-28: %s)', async (modern) => {
    const { runtime, seen } = await petRuntime()
    const handler = createMcpHandler(runtime, {
      credential: (request) => `token-of-${userOf(request).user}`,
      permissions: (request) => (tool) => tool.readOnly || userOf(request).user === 'admin',
    })
    const client = await clientOf(handler, { modern, headers: { 'x-user': 'ada', authorization: 'Bearer own' } })
    expect((await client.listTools()).tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true)
    const write = await client.callTool({ name: 'pet__post__pets', arguments: { body: { name: 'rex' } } })
    expect(envelopeOf(write).error.code).toBe('NOT_ALLOWED')
    await client.callTool(getPet('a').params)
    expect(seen.map(({ headers }) => headers.get('authorization'))).toEqual(['Bearer token-of-ada'])
  })

  test('leaves what a hook throws to the server around it', async () => {
    const { runtime } = await petRuntime()
    const handler = createMcpHandler(runtime, { context: () => Promise.reject(new Error('Not signed in')) })
    await expect(handler(new Request('http://localhost/', post(getPet('a'))))).rejects.toThrow('Not signed in')
  })
})

test('the gateway of a runtime answers below its base path alone', async () => {
  const { runtime, seen } = await petRuntime()
  for (const handler of [
    createAgenticHandler(runtime, { basePath: '/助手' }),
    createAgenticHandler({ runtime, basePath: '/助手/' }),
  ]) {
    const ask = (path) => handler(new Request(`http://localhost${path}`))
    expect(await (await ask('/助手/api/llms.txt')).text()).toContain('GET /pets')
    expect((await ask('/助手/pets?limit=2')).status).toBe(200)
    expect([(await ask('/pets')).status, (await ask('/助手pets')).status]).toEqual([404, 404])
  }
  expect(seen.map(({ url }) => url)).toEqual(Array(2).fill('http://127.0.0.1:9/pets?limit=2'))
})

test("toAiTools follows the build's search mode, and gives failures to the model", async () => {
  const { runtime } = await petRuntime({}, { tool_mode: 'search' })
  const tools = toAiTools(runtime)
  expect(Object.keys(tools)).toEqual(expect.arrayContaining(['search', 'describe', 'read', 'call']))
  expect(tools).not.toHaveProperty(GET_PET)
  expect((await tools.search.execute({ query: 'read one pet' })).text).toContain(GET_PET)
  const output = await tools.read.execute({ id: GET_PET, arguments: { petId: 'gone' } })
  expect(tools.read.toModelOutput({ output })).toEqual({ type: 'error-text', value: expect.stringContaining('404') })
  const cancelled = await tools.read.execute(
    { id: GET_PET, arguments: { petId: 'a' } },
    { abortSignal: AbortSignal.abort() },
  )
  expect(cancelled.text).toContain('CANCELLED')
})

test('a misspelt option, or something that is no runtime, is refused at once', async () => {
  const { runtime } = await petRuntime()
  expect(() => createMcpHandler(runtime, { permission: () => {} })).toThrow('"permissions"')
  expect(() => createAgenticHandler(runtime, { readOnly: true })).toThrow('Unknown option "readOnly"')
  expect(() => createAgenticHandler({ runtime, basePath: 'agent' })).toThrow('"/agent"')
  expect(() => toAiTools(runtime, { contxt: 1 })).toThrow('"context"')
  expect(() => createMcpHandler({ skill: {} })).toThrow('createRuntime')
})
