import fs from 'node:fs'
import path from 'node:path'
import { openSkill } from '@x-cli/serve/skill-folder/skill'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { backend } from '../../../../test/support/backend.js'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { fixture, scratch, writeFiles } from '../../../../test/support/files.js'
import { createScopeTest } from '../pipeline/scopes.js'

const ADOPT = '领养并确认'
const petstore = (options = {}) =>
  irOf(fixture('petstore/openapi.yaml'), {
    workflows: fixture('petstore/adopt.yaml'),
    cliTools: fixture('petstore/cli-tools.yaml'),
    ...options,
  })

async function open(irOrDir, options = {}, answer = () => ({ json: { id: 'p7', name: 'rex' } })) {
  const api = await backend(answer)
  const dir = typeof irOrDir === 'string' ? irOrDir : scratch({ '.x-cli/ir.json': irOrDir })
  const skill = await openSkill(dir, { baseUrl: api.url, ...options })
  onTestFinished(() => skill.close())
  return { api, dir, skill, catalogue: skill.catalogue }
}
const idsOf = (tools) => tools.map(({ id }) => id).sort()

describe('calls', () => {
  test('relates are filled from the whole reply, not from what _select keeps', async () => {
    const { catalogue } = await open(await petstore())
    const { envelope } = await catalogue.call('pet__post__pets', { body: { name: 'rex' }, _select: ['name'] })
    expect(envelope.data).toEqual({ name: 'rex' })
    expect(envelope.relates).toContainEqual(
      expect.objectContaining({ id: 'pet__get__pets_petId', args: { petId: 'p7' } }),
    )
  })

  test('refused arguments send nothing, and come back with the schema', async () => {
    const { catalogue, api } = await open(await petstore())
    const { envelope, status } = await catalogue.call('pet__post__pets', { body: {} })
    expect([status, envelope.error.code, api.seen]).toEqual([400, 'INVALID_ARGUMENTS', []])
    expect(envelope.relates[0]).toMatchObject({
      id: 'pet__post__pets',
      schema: expect.stringContaining('name: string'),
    })
  })

  test('a mistyped tool gets a suggestion, and a tool of another kind the way to run it', async () => {
    const { catalogue } = await open(await petstore())
    expect((await catalogue.call('pet__get__pet', {})).envelope.error).toEqual({
      code: 'TOOL_NOT_FOUND',
      message: expect.stringContaining('"pet__get__pets"'),
    })
    await expect(catalogue.request('show_argv', {})).rejects.toThrow('tool.call')
  })

  test('_select applies to workflows and CLI tools too', async () => {
    const { catalogue } = await open(await petstore())
    expect((await catalogue.call(ADOPT, { tag: 'cat', _select: ['id'] })).envelope.data).toEqual({ id: 'p7' })
    expect((await catalogue.call('show_argv', { text: 'a', _select: null })).envelope.data).toContain('a')
  })

  test("a note on _select joins the reply's own", async () => {
    const { catalogue } = await open(await petstore(), { mock: true })
    const readNote = async (_select) => (await catalogue.call('show_argv', { text: 'a', _select })).envelope.meta.note
    const [own, joined] = [await readNote(), await readNote(['nothing'])]
    expect([joined.includes(own), joined.includes('nothing')]).toEqual([true, true])
  })

  test('arguments may be JSON text', async () => {
    const { catalogue } = await open(await petstore())
    expect((await catalogue.call('pet__get__pets', '{"_select": ["id"]}')).envelope.data).toEqual({ id: 'p7' })
    expect((await catalogue.call('pet__get__pets', '{"limit":')).envelope.error.message).toContain('not valid JSON')
  })

  test('a dry run shows a command and does not run it', async () => {
    const { catalogue } = await open(await petstore(), { dryRun: true })
    const { data } = (await catalogue.call('show_argv', { loud: true, text: 'a' })).envelope
    expect(data).toEqual({ dry_run: true, command: expect.arrayContaining(['node', '--loud', 'a']) })
  })

  test('a failed workflow lists every step that completed, however long their bodies', async () => {
    const steps = Array.from({ length: 30 }, (_, at) => ({ name: `s${at}`, endpoint: 'pet__get__pets' }))
    const ir = await irOf(
      fixture('petstore/openapi.yaml'),
      { workflows: 'long.json' },
      { 'long.json': { name: 'long', steps } },
    )
    let calls = 0
    const { catalogue } = await open(ir, {}, () => ({ status: ++calls < 30 ? 200 : 409, json: 'x'.repeat(50_000) }))
    const { envelope } = await catalogue.call('long', {})
    expect([envelope.data.steps.length, JSON.stringify(envelope).length <= 40_000]).toEqual([29, true])
  })

  test('relates can be turned off', async () => {
    const { catalogue } = await open(await petstore(), { relates: false })
    expect((await catalogue.call('pet__post__pets', { body: { name: 'rex' } })).envelope.relates).toEqual([])
  })
})

describe('policy', () => {
  const hiding = [{ readOnly: true }, { exclude: ['method:POST'] }, { include: ['method:GET'] }]

  test.each(hiding)('%j hides a write from every route', async (policy) => {
    const { catalogue, api } = await open(await petstore(), policy)
    const refused = { code: 'NOT_ALLOWED' }
    expect((await catalogue.call('pet__post__pets', { body: { name: 'rex' } })).envelope.error).toMatchObject(refused)
    expect((await catalogue.call(ADOPT, { tag: 'cat' })).envelope.error).toMatchObject(refused)
    await expect(catalogue.request('pet__post__pets', { body: { name: 'rex' } })).rejects.toMatchObject(refused)
    await expect(catalogue.runWorkflow(ADOPT, { tag: 'cat' })).rejects.toMatchObject(refused)
    await expect(catalogue.describe('pet__post__pets')).rejects.toMatchObject(refused)
    expect(api.seen).toEqual([])

    const { envelope } = await catalogue.call('pet__get__pets', {})
    const offered = [catalogue.tools(), (await catalogue.search('admit a pet')).results, envelope.relates].flatMap(
      idsOf,
    )
    expect(offered.filter((id) => id === ADOPT || id.includes('__post__'))).toEqual([])
  })

  test("a backend's own relates are kept, but for what is forbidden", async () => {
    const relates = [
      { method: 'POST', path: '/v1/pets' },
      { method: 'GET', path: '/pets/{petId}' },
    ]
    const { catalogue } = await open(await petstore(), { readOnly: true }, () => ({
      json: { data: [], error: null, relates },
    }))
    expect((await catalogue.call('pet__get__pets', {})).envelope).toMatchObject({ data: [], relates: [relates[1]] })
  })

  test('a workflow is hidden with a step of a workflow inside it', async () => {
    const outer = `name: outer\nsteps: [{ name: a, workflow: ${ADOPT}, inputs: { args: { tag: x } } }]`
    const dir = scratch({ 'outer.yaml': outer })
    const ir = await petstore({ workflows: [fixture('petstore/adopt.yaml'), path.join(dir, 'outer.yaml')] })
    const { catalogue } = await open(ir)
    expect(idsOf(catalogue.tools())).toContain('outer')
    expect(idsOf(catalogue.tools({ permits: ({ id }) => id !== 'pet__post__pets' }))).not.toContain('outer')
  })

  test('scopes must meet one whole requirement', async () => {
    const secured = (security) => ({ get: { security, responses: {} } })
    const flows = { clientCredentials: { tokenUrl: '/token', scopes: {} } }
    const paths = {
      '/open': secured([]),
      '/both': secured([{ o: ['a', 'b'] }]),
      '/either': secured([{ o: ['a'] }, { o: ['c'] }]),
    }
    const { catalogue } = await open(
      await irOf(documentWith(paths, { components: { securitySchemes: { o: { type: 'oauth2', flows } } } })),
    )
    const permitted = (unscoped) =>
      catalogue
        .tools({ permits: createScopeTest(unscoped)(['a']) })
        .map(({ path }) => path)
        .sort()
    expect([permitted(), permitted(['path:/open'])]).toEqual([['/either'], ['/either', '/open']])
  })
})

describe('opening a folder', () => {
  test.each([
    ['cut short', '{"ir_version": 1, "endp', /is damaged.*Build the skill again/],
    ['not an object', '[]', /is damaged/],
    ['without its tools', '{"ir_version": 1, "endpoints": {}}', /"domains" is missing/],
    ['with a broken endpoint', '{"ir_version": 1, "endpoints": {"a": {"id": "a"}}}', /endpoint "a" is incomplete/],
    ['from a later version', '{"ir_version": 99}', /later x-cli.*Upgrade/],
  ])('an ir.json that is %s says so', async (_, text, message) => {
    await expect(openSkill(scratch({ '.x-cli/ir.json': text }))).rejects.toThrow(message)
  })

  test("a build's whole output points to the skill inside", async () => {
    await expect(openSkill(scratch({ 'mcp/pets/.x-cli/ir.json': '{}' }))).rejects.toThrow(/Did you mean .*mcp.pets/)
  })
})

describe('a folder of the Rust x-cli', () => {
  test('has all its tools, under names that models accept', async () => {
    const { catalogue } = await open(fixture('skills/rust'))
    expect(catalogue.ir.tool_mode).toBe('all')
    expect(idsOf(catalogue.tools())).toEqual([
      'Supply Orders__get__orders_orderId',
      'pet__get__pets_petId',
      'pet__post__pets',
      'show_argv',
      ADOPT,
    ])
    for (const { tool_name } of catalogue.tools()) expect(tool_name).toMatch(/^[\w-]{1,64}$/)
  })

  test('runs its endpoints, workflows and CLI tools', async () => {
    const { catalogue, api } = await open(fixture('skills/rust'))
    await catalogue.request('Supply Orders__get__orders_orderId', { path: { orderId: '5' }, body: {} })
    await catalogue.runWorkflow(ADOPT, {})
    expect(api.seen.map(({ url, text }) => [url, text])).toEqual([
      ['/orders/5', ''],
      ['/pets', '{"age":2,"name":"fluffy"}'],
      ['/pets/p7', ''],
    ])
    expect((await catalogue.call('show_argv', { text: 'a b' })).envelope.data).toContain('a b')
    expect((await catalogue.call('pet__post__pets', { body: {} })).envelope.error.message).toContain('name')
  })
})

describe('live reload', () => {
  const withPaths = (...paths) =>
    irOf(documentWith(Object.fromEntries(paths.map((at) => [at, { get: { responses: {} } }]))))

  test('survives a damaged file and an emptied folder, while a call in flight ends', async () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
    onTestFinished(() => logged.mockRestore())
    let release
    const held = new Promise((resolve) => {
      release = resolve
    })
    const { skill, dir, api } = await open(await withPaths('/a'), { watch: true }, () => held)
    const changed = vi.fn()
    skill.onChange(changed)
    const inFlight = skill.catalogue.call('a__get__a', {})
    await expect.poll(() => api.seen.length).toBe(1)

    writeFiles(dir, { '.x-cli/ir.json': '{' })
    await expect.poll(() => logged.mock.calls.join()).toContain('keeping the previous tools')
    fs.rmSync(dir, { recursive: true })
    expect(idsOf(skill.catalogue.tools())).toEqual(['a__get__a'])

    writeFiles(dir, { '.x-cli/ir.json': await withPaths('/b') })
    await expect.poll(() => idsOf(skill.catalogue.tools())).toEqual(['b__get__b'])
    expect(changed).toHaveBeenCalledOnce()
    release({ json: 'done' })
    expect((await inFlight).envelope.data).toBe('done')
  })
})
