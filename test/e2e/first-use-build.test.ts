// The packed `x`, on each path that loads a library on first use. test/packages/first-use.test.ts reads these titles.
import fs from 'node:fs'
import path from 'node:path'
import { toolsOf } from '@x-cli/ir'
import { unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { documentWith } from '../support/compile.js'
import { filesIn, readJson, scratch, writeFiles } from '../support/files.js'
import { node, startServer, unpack } from '../support/unpacked.js'

const { root, bins } = await unpack()
const x = (cwd, args, options) => node(cwd, [bins.x, ...args], options)

const documentOf = (...names) =>
  documentWith(Object.fromEntries(names.map((operationId, at) => [`/p${at}`, { get: { operationId } }])))
const DOCUMENT = { 'openapi.json': documentOf('listPets', 'listOwners') }

/** The short names of the tools that `x emit` builds. */
async function emitTools(files, args = ['openapi.json'], options = {}) {
  const cwd = scratch(files)
  await x(cwd, ['emit', ...args, '--format', 'mcp', '--out', 'out'], options)
  return toolsOf(readJson(cwd, 'out/.x-cli/ir.json')).map((tool) => tool.short_name)
}

test('names in any script: any-ascii in romanise.ts, pinyin-pro in romanise.ts', async () => {
  const names = await emitTools({ 'openapi.json': documentOf('créerCommande', 'заказ', 'ねこ', '买宠物，查询订单') })
  expect(names).toEqual(['creerCommande', 'zakaz', 'neko', expect.stringMatching(/^mai.?chong.?wu.*ding.?dan$/i)])
})

test('YAML, and JSON with comments', async () => {
  const text = JSON.stringify(documentOf('listPets'))
  expect(await emitTools({ 'openapi.json': `// A comment\n${text}` })).toEqual(['listPets'])
  expect(await emitTools({ 'openapi.yaml': `# A comment\n${text}` }, ['openapi.yaml'])).toEqual(['listPets'])
})

test('a GraphQL schema', async () => {
  const files = { 'a.graphql': 'type Query { pets: [String] } query Names { pets }' }
  expect(await emitTools(files, ['a.graphql'])).toEqual(['pets', 'names'])
})

test('a repeated key', async () => {
  const cwd = scratch({ 'openapi.json': JSON.stringify(documentOf('listPets')).replace('{', '{"paths":{},') })
  expect((await x(cwd, ['emit', 'openapi.json', '--out', 'out'])).stderr).toContain('"paths" is given again')
})

test('a document behind a proxy', async () => {
  const proxy = await backend(() => ({ json: documentOf('listPets') }))
  const env = { http_proxy: proxy.url, HTTP_PROXY: proxy.url, no_proxy: '', NO_PROXY: '' }
  // The compiler skips the proxy for this machine's usual names, but not for this spelling of 127.0.0.1.
  const address = `http://[::ffff:7f00:1]:${new URL(proxy.url).port}/openapi.json`
  expect(await emitTools({}, [address], { env })).toEqual(['listPets'])
  expect(proxy.seen.map(({ url }) => url)).toEqual([address])
})

test('a document that is a TypeScript module', async () => {
  const files = { 'openapi.ts': `export default ${JSON.stringify(documentOf('listPets'))} as object` }
  expect(await emitTools(files, ['openapi.ts'])).toEqual(['listPets'])
})

test('an overlay: json-p3 in jsonpath.ts', async () => {
  const actions = [{ target: "$.paths[?@.get.operationId == 'listOwners']", remove: true }]
  const files = { ...DOCUMENT, 'overlay.json': { overlay: '1.0.0', info: { title: 'Less', version: '1' }, actions } }
  expect(await emitTools(files, ['openapi.json', '--overlay', 'overlay.json'])).toEqual(['listPets'])
})

test("Redocly's decorators and rules", async () => {
  const document = documentOf('listPets', 'listOwners')
  document.paths['/p1'].get['x-internal'] = true
  const files = {
    'openapi.json': document,
    'redocly.yaml': 'decorators: { remove-x-internal: on }\nrules: { info-license: error }',
  }
  expect(await emitTools(files)).toEqual(['listPets'])
  const { exitCode, all } = await x(scratch(files), ['lint', 'openapi.json'], { reject: false })
  expect([exitCode, all]).toEqual([1, expect.stringContaining('info-license')])
})

test('a saved script and a workflow, found by a glob: re2js in criteria.ts', async () => {
  const successCriteria = [{ type: 'regex', context: '$statusCode', condition: '^2' }]
  const steps = [{ stepId: 'list', operationId: 'listPets', successCriteria }]
  const files = {
    ...DOCUMENT,
    'flows/check.json': { arazzo: '1.0.1', workflows: [{ workflowId: 'check', steps }] },
    'flows/count.ts': "export const description = 'Count'\nexport default async (api: any) => api.listPets({})",
  }
  const names = await emitTools(files, ['openapi.json', '--workflow', 'flows/*'])
  expect(names).toEqual(expect.arrayContaining(['check', 'count']))
})

test('archives: fflate in archives.ts, any-ascii in ascii-paths.ts', async () => {
  const cwd = scratch({ 'openapi.json': documentWith({ '/p': { get: { operationId: 'list', tags: ['заказ'] } } }) })
  await x(cwd, ['pack', 'openapi.json', '--out', 'out'])
  const zip = filesIn(path.join(cwd, 'out')).find((file) => /^[^/]+\.zip$/.test(file))
  const names = Object.keys(unzipSync(fs.readFileSync(path.join(cwd, 'out', zip))))
  expect(names).toContainEqual(expect.stringMatching(/\/zakaz\.md$/))
})

test("the inspector's count of tokens: gpt-tokenizer/encoding/o200k_base in view.ts", async () => {
  const { url } = await startServer(scratch(DOCUMENT), [bins.x, 'inspect', 'openapi.json'])
  const answer = await fetch(`${url}api/search-answer?skill=test-api&query=pets`)
  expect(await answer.text()).toMatch(/"tokens":[1-9]/)
})

test('a model needs the optional AI SDK: ai in sdk.ts, @ai-sdk/openai-compatible in sdk.ts', async () => {
  const args = ['test', '--model', 'm', '--model-url', (await backend()).url]
  const { exitCode, stderr } = await x(scratch(), args, { reject: false })
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/is not installed.*npm install -D ai @ai-sdk/)])
})

test('the mock reads a form: qs in form.ts', async () => {
  const schema = { type: 'object', required: ['age'], properties: { age: { type: 'integer' } } }
  const post = { requestBody: { content: { 'application/x-www-form-urlencoded': { schema } } } }
  const cwd = scratch({ 'openapi.json': documentWith({ '/pets': { post } }) })
  const { url } = await startServer(cwd, [bins.x, 'mock', 'openapi.json'])
  const isTaken = async (age) => (await fetch(`${url}/pets`, { method: 'POST', body: new URLSearchParams({ age }) })).ok
  expect([await isTaken('3'), await isTaken('three')]).toEqual([true, false])
})

test("the plugin's virtual client: esbuild in client-module.ts", async () => {
  writeFiles(root, {
    ...DOCUMENT,
    'app.js': "import * as client from '#x-cli/test-api'\nconsole.log(Object.keys(client).join())",
    'build.mjs': `import { build } from 'esbuild'
      import xCli from 'unplugin-x-cli/esbuild'
      const plugins = [xCli({ openapi: 'openapi.json' })]
      await build({ entryPoints: ['app.js'], bundle: true, outfile: 'dist/app.js', plugins })`,
  })
  await node(root, ['build.mjs'])
  expect((await node(root, ['dist/app.js'])).stdout).toContain('createClient')
})
