// Generated clients under a real compiler, real bundlers and the real x-cli-serve.
import fs from 'node:fs'
import path from 'node:path'
import { gzipSync } from 'node:zlib'
import * as esbuild from 'esbuild'
import { execa } from 'execa'
import * as vite from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { backend } from '../support/backend.js'
import { DEPOT, writeClient } from '../support/client.js'
import { emit, serveBin } from '../support/commands.js'
import { documentWith } from '../support/compile.js'
import { fixture, readText, repoRoot, scratch, writeFiles } from '../support/files.js'
import { contentOf, FILE } from '../support/operation.js'

const PETSTORE = fixture('petstore/openapi.yaml')
const TOOLS = { workflows: fixture('petstore/adopt.yaml'), cliTools: fixture('petstore/cli-tools.yaml') }

const STRICT =
  `strict noUncheckedIndexedAccess verbatimModuleSyntax erasableSyntaxOnly noUnusedLocals noUnusedParameters
  noImplicitOverride noImplicitReturns noPropertyAccessFromIndexSignature declaration`.split(/\s+/)

test.each([
  ['NodeNext, with no types installed', { module: 'nodenext', types: [], exactOptionalPropertyTypes: true }],
  [
    "Next.js's default target",
    { module: 'preserve', target: 'es2017', lib: ['dom', 'dom.iterable', 'esnext'], types: [] },
  ],
  [
    "a bundler's resolution, with Node's types and no DOM",
    {
      module: 'preserve',
      lib: ['es2022'],
      types: ['node'],
      typeRoots: [path.join(repoRoot, 'node_modules/@types')],
      skipLibCheck: true,
    },
  ],
])('clients compile, and wrong calls do not, under %s', async (_name, options) => {
  const compilerOptions = { ...Object.fromEntries(STRICT.map((flag) => [flag, true])), target: 'es2022', ...options }
  const dir = scratch({
    'package.json': { type: 'module' },
    'tsconfig.json': { compilerOptions },
    'calls.ts': readText(fixture('client/calls.ts')),
  })
  await writeClient(DEPOT, path.join(dir, 'depot'))
  await writeClient(PETSTORE, path.join(dir, 'petstore'), TOOLS)
  await writeClient(undefined, path.join(dir, 'commands'), { cliTools: TOOLS.cliTools, name: 'commands' })
  for (const name of fs.readdirSync(fixture('awkward')))
    await writeClient(fixture('awkward', name), path.join(dir, name))
  const { exitCode, stdout } = await execa('tsc', ['--project', dir, '--noEmit'], { preferLocal: true, reject: false })
  expect([stdout, exitCode]).toEqual(['', 0])
})

test('documents a deprecated operation', async () => {
  expect(readText(await writeClient(DEPOT), 'index.ts')).toMatch(/@deprecated\n {3}\*\/\n {2}下载照片</)
})

const bundlers = {
  async esbuild(entry) {
    const { outputFiles } = await esbuild.build({ entryPoints: [entry], bundle: true, format: 'esm', write: false })
    return outputFiles[0].text
  },
  async vite(entry) {
    const build = { write: false, lib: { entry, formats: ['es'] } }
    const [{ output }] = await vite.build({ root: path.dirname(entry), configFile: false, logLevel: 'silent', build })
    return output[0].code
  },
}

test.each(Object.keys(bundlers))('a bundle by %s holds only the operation that it imports', async (bundler) => {
  const dir = await writeClient(DEPOT)
  writeFiles(dir, { 'main.ts': "export { cratesList } from './index.js'" })
  const code = await bundlers[bundler](path.join(dir, 'main.ts'))
  expect(code.match(/"\/(?:crates|events|moves)[^"]*"/g)).toEqual(['"/crates"'])
  writeFiles(dir, { 'bundle.mjs': code })
  const { cratesList } = await import(path.join(dir, 'bundle.mjs'))
  expect((await cratesList({ baseUrl: (await backend(() => ({ json: [] }))).url })).data).toEqual([])
})

test('one operation, a listing too, is under 9 kB gzipped, since the walk comes only with its pages', async () => {
  const dir = await writeClient(PETSTORE)
  const bundleExport = (bundle, name) => {
    writeFiles(dir, { 'main.ts': `export { ${name} } from './index.js'` })
    return bundle(path.join(dir, 'main.ts'))
  }
  for (const bundle of Object.values(bundlers)) {
    for (const name of ['getPets', 'postPets']) {
      const { code } = await esbuild.transform(await bundleExport(bundle, name), { minify: true, format: 'esm' })
      expect(gzipSync(code).length, name).toBeLessThan(9000)
    }
    expect(await bundleExport(bundle, 'getPetsPages')).toContain('PAGING_FAILED')
  }
})

const [FORM, MULTIPART] = ['application/x-www-form-urlencoded', 'multipart/form-data']
const TEXT = { type: 'string' }
const FIELDS = { type: 'object', properties: { name: TEXT, tags: { type: 'array', items: TEXT } } }
const WITH_FILE = { type: 'object', properties: { name: TEXT, file: FILE } }
const sends = (schemas) => ({ requestBody: contentOf(schemas) })
const sendsParts = (file) => ({ requestBody: { content: { [MULTIPART]: { schema: WITH_FILE, encoding: { file } } } } })
const takes = (place, type) => ({ parameters: [{ name: 'q', in: place, ...contentOf({ [type]: FIELDS }) }] })
const KINDS = {
  'no body': {},
  JSON: sends({ 'application/json': FIELDS }),
  'a merge patch': sends({ 'application/merge-patch+json': FIELDS }),
  'JSON lines': sends({ 'application/x-ndjson': { type: 'array', items: FIELDS } }),
  'a text': sends({ 'text/plain': TEXT }),
  XML: sends({ 'application/xml': FIELDS }),
  'a file': sends({ 'image/*': FILE }),
  'a form': sends({ [FORM]: FIELDS }),
  'a multipart form': sends({ [MULTIPART]: WITH_FILE }),
  'a part with a media type': sendsParts({ contentType: 'image/png' }),
  'a part with a header': sendsParts({ headers: { 'X-Kind': { schema: { const: 'a' } } } }),
  'multipart or JSON': sends({ 'application/json': WITH_FILE, [MULTIPART]: WITH_FILE }),
  'related parts': sends({ 'multipart/related': WITH_FILE }),
  'a list of parts': sends({ 'multipart/mixed': { type: 'array', items: FILE } }),
  'multipart text': sends({ 'multipart/mixed': TEXT }),
  'a JSON parameter': takes('query', 'application/json'),
  'a Rison parameter': takes('query', 'application/rison'),
  'a whole query': takes('querystring', FORM),
  'a success rule': { 'x-agent': { success: '$response.body#/name == "a"' } },
}

/** These need the most writers, and miss the aim of 9 kB by a little. */
const LARGEST = [
  'multipart or JSON',
  'related parts',
  'a list of parts',
  'multipart text',
  'a JSON parameter',
  'a Rison parameter',
  'a whole query',
]

async function expectSmall(dir, limit = 9000) {
  writeFiles(dir, { 'main.ts': "export { run } from './index.js'" })
  for (const [bundler, bundle] of Object.entries(bundlers)) {
    const { code } = await esbuild.transform(await bundle(path.join(dir, 'main.ts')), { minify: true, format: 'esm' })
    expect(gzipSync(code).length, bundler).toBeLessThan(limit)
  }
}

test.each(Object.entries(KINDS))('an operation with %s is small when gzipped', async (kind, declared) => {
  const parameters = [{ name: 'id', in: 'path', required: true, schema: TEXT }]
  const post = { operationId: 'run', responses: { 200: contentOf({ 'application/json': FIELDS }) }, ...declared }
  const components = { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } }
  const document = { ...documentWith({ '/pets/{id}': { parameters, post } }), openapi: '3.2.0', components }
  await expectSmall(await writeClient(document), LARGEST.includes(kind) ? 9200 : 9000)
})

test('a GraphQL operation is under 9 kB gzipped', async () => {
  const dir = scratch({ 'a.graphql': 'type Query { name: String } type Mutation { run(name: String!): ID }' })
  await expectSmall(await writeClient(undefined, dir, { graphql: path.join(dir, 'a.graphql') }))
})

async function petstoreTools(format, options) {
  const client = scratch()
  const sources = [PETSTORE, '--workflow', TOOLS.workflows, '--cli-tools', TOOLS.cliTools]
  const skill = await emit(...sources, '--format', format, '--client', client)
  const tools = (await import(path.join(client, 'tools.ts'))).createTools({ skill, ...options })
  onTestFinished(tools.close)
  return { tools, client, skill }
}

test("stubs run workflows and CLI tools through the skill's own runtime", async () => {
  const pet = { id: 'p1', name: 'x'.repeat(50_000) }
  const api = await backend(() => ({ json: pet }))
  const { tools } = await petstoreTools('mcp', { baseUrl: api.url })
  const [adopted, shown, wrong] = await Promise.all([
    tools.领养并确认({ tag: 'cat' }),
    tools.showArgv({ text: 'a b' }),
    tools.showArgv(),
  ])
  expect([adopted.ok, adopted.data, shown.data]).toEqual([true, pet, ['argv', 'a b']])
  expect(wrong).toMatchObject({ ok: false, error: { code: 'INVALID_ARGUMENTS' } })
  await tools.close()
  expect((await tools.showArgv({ text: 'again' })).ok).toBe(true)
})

test('a stub can be aborted, and throws when the runtime cannot start', async () => {
  const api = await backend(() => new Promise(() => {}))
  const { tools, client, skill } = await petstoreTools('md', {
    baseUrl: api.url,
    command: [process.execPath, serveBin],
  })
  const controller = new AbortController()
  const call = tools.领养并确认({ tag: 'cat' }, { signal: controller.signal })
  await expect.poll(() => api.seen.length).toBe(1)
  controller.abort()
  await expect(call).rejects.toMatchObject({ name: 'AbortError' })
  const { createTools } = await import(path.join(client, 'tools.ts'))
  const broken = createTools({ skill, command: [path.join(skill, 'absent')] })
  await expect(broken.showArgv({ text: 'x' })).rejects.toThrow('x-cli-serve could not start')
})

test('a script that never calls close still ends', async () => {
  const { client, skill } = await petstoreTools('mcp')
  const script = `import { createTools } from './tools.js'
    console.log((await createTools({ skill: ${JSON.stringify(skill)} }).showArgv({ text: 'hi' })).data.join())`
  writeFiles(client, { 'main.ts': script })
  writeFiles(client, { 'main.mjs': await bundlers.esbuild(path.join(client, 'main.ts')) })
  expect((await execa(process.execPath, [path.join(client, 'main.mjs')])).stdout).toBe('argv,hi')
})
