import fs from 'node:fs'
import path from 'node:path'
import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { backend, listen } from '../../../../test/support/backend.js'
import { documentWith } from '../../../../test/support/compile.js'
import { scratch, writeFiles } from '../../../../test/support/files.js'
import { compileFiles } from '../../../../test/support/problems.js'
import { compile } from '../compile.js'
import { MAX_FILE_BYTES } from './limits.js'
import { loadModule } from './module.js'
import { fetchText } from './remote.js'

const yaml = 'openapi: 3.0\ninfo:\n  title: 宠物 Shop\n  description: |\n    One\n    Two\npaths:\n  /a:\n    get: {}\n'
const json = JSON.stringify(
  { openapi: '3.0.3', info: { title: '宠物 Shop', description: 'One\nTwo' }, paths: { '/a': { get: {} } } },
  null,
  2,
)

describe('files as people save them', () => {
  test.each([
    ['a BOM and CRLF', 'a.yaml', `\uFEFF${yaml.replaceAll('\n', '\r\n')}`],
    ['UTF-16', 'a.json', Buffer.from(`\uFEFF${json}`, 'utf16le')],
    ['comments and a trailing comma', 'a.JSON', `// note\n${json.replace('"get": {}', '/* } */ "get": {},')}`],
    ['JSON named .yaml', 'a.yaml', json],
    ['YAML named .json', 'a.json', yaml],
    ['no extension', 'api-docs', yaml],
    ['a brace that is indented too little', 'a.yml', yaml.replace('{}', '{\n    }')],
  ])('%s', async (_, name, content) => {
    const { ir, found } = await compileFiles({ [name]: content })
    expect(found).toEqual([])
    expect(ir).toEqual((await compileFiles({ 'clean.yaml': yaml })).ir)
  })

  test.each([
    ['a.json', '{\n  "a": 1\n  "b": 2\n}', 'a.json:3:3 error syntax', 'comma expected'],
    ['a.yaml', 'a: "open\nb: 1\nc: "x"\n', 'a.yaml:2:1 error syntax', 'still open'],
    ['a.yaml', Buffer.from([0x61, 0x3a, 0x20, 0xb3, 0xe8]), 'a.yaml error bad-encoding', 'Save it as UTF-8'],
    ['a.yaml', 'a: 1\nb：2\nc: 3\n', 'a.yaml:3:2 error syntax', 'full-width colon'],
    ['a.yaml', 'a: "x, {{ y }}"\nb: {{ y }}\n', 'a.yaml:2:4 error syntax', 'Put it in quotes'],
    ['a.yaml', '', 'a.yaml:1:1 error not-openapi', 'It is empty'],
    ['a.yaml', 'arazzo: 1.0.0', 'a.yaml:1:1 error not-openapi', '"workflows"'],
    ['a.yaml', 'OpenAPI: 3.0.0', 'a.yaml:1:1 error not-openapi', 'Did you mean "openapi"?'],
    ['a.yaml', 'openapi: 4.0.0', 'a.yaml:1:10 error unsupported-version', '4.0.0'],
  ])('%s holding %j is refused', async (name, content, problem, cause) => {
    expect(await compileFiles({ [name]: content })).toMatchObject({
      ir: undefined,
      found: [problem],
      messages: expect.stringContaining(cause),
    })
  })
})

describe('limits', () => {
  const laughs = Array.from({ length: 30 }, (_, n) => `l${n + 1}: &l${n + 1} [*l${n}, *l${n}, *l${n}]`)
  const parameters = { big: { name: 'q', in: 'query', description: 'x'.repeat(1_000_000) } }
  const get = { parameters: [{ $ref: '#/components/parameters/big' }] }
  const fanOut = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`/p${n}`, { get }]))

  test.each([
    ['alias-expansion', 'a.yaml', `${yaml}l0: &l0 [x]\n${laughs.join('\n')}`],
    ['too-deep', 'a.yaml', `${yaml}loop: &loop { again: *loop }`],
    ['too-deep', 'a.json', `${'['.repeat(100_000)}${']'.repeat(100_000)}`],
    ['syntax', 'a.json', '['.repeat(100_000)],
    ['too-deep', 'a.yaml', `a: ${'['.repeat(100_000)}`],
    ['too-large', 'a.json', documentWith(fanOut, { components: { parameters } })],
  ])('%s in %s', async (code, name, content) => {
    expect((await compileFiles({ [name]: content })).problems).toMatchObject([{ severity: 'error', code }])
  })

  test('a file past the limit is refused unread', async () => {
    const root = scratch({ 'a.json': '' })
    fs.truncateSync(path.join(root, 'a.json'), MAX_FILE_BYTES + 1)
    expect((await compile({ openapi: 'a.json' }, root)).problems).toMatchObject([{ code: 'too-large' }])
  })
})

describe('a URL', () => {
  test('is what a relative server starts from, and its secrets stay out of the result', async () => {
    const { url, seen } = await backend(() => ({
      body: '{"swagger": "2.0", "basePath": "/v1", "paths": {"a": {"get": {}}}}',
    }))
    const compilation = await compile({ openapi: `${url.replace('//', '//ada:s3cret@')}/doc?key=s3cret` }, scratch())
    expect(seen).toMatchObject([{ url: '/doc?key=s3cret', headers: { authorization: `Basic ${btoa('ada:s3cret')}` } }])
    expect(compilation).toMatchObject({
      ir: { base_url: `${url}/v1` },
      problems: [{ file: `${url}/doc`, line: 1, column: 49 }],
    })
    expect(JSON.stringify(compilation)).not.toContain('s3cret')
  })

  test('that fails says how', async () => {
    const { url } = await backend(() => ({ status: 404 }))
    const { problems } = await compile({ openapi: url }, scratch())
    expect(problems).toMatchObject([{ code: 'fetch-failed', message: expect.stringContaining('status 404') }])
  })

  test('is read after any 1xx, redirects and compression, and its password stays at its origin', async () => {
    const seen = []
    const serve = (answer) =>
      listen((req, res) => {
        seen.push(req.headers.authorization)
        res.writeContinue()
        res.writeProcessing()
        res.writeEarlyHints({ link: '</a>; rel=preload' })
        answer(req, res)
      })
    const last = await serve((_, res) => res.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(yaml)))
    const first = await serve((req, res) =>
      res.writeHead(302, { location: req.url === '/' ? `${first}/b` : last }).end(),
    )
    expect(await fetchText(first.replace('//', '//ada:p%40ss@'))).toBe(yaml)
    expect(seen).toEqual([`Basic ${btoa('ada:p@ss')}`, `Basic ${btoa('ada:p@ss')}`, undefined])
  })

  test.each([
    ['identity', 'destroy'],
    ['gzip', 'destroy'],
    ['gzip', 'end'],
    ['gzip', 'uncork'],
  ])('whose %s body is cut short by %s fails', async (encoding, stop) => {
    const half = (encoding === 'gzip' ? gzipSync(yaml) : yaml).slice(0, 50)
    const url = await listen((_, res) =>
      res.writeHead(200, { 'content-encoding': encoding }).write(half, () => res[stop]()),
    )
    await expect(fetchText(url, 200)).rejects.toThrow('Cannot fetch')
  })

  test('whose body never ends is given up', async () => {
    const url = await listen((_, res) => res.write('{'))
    await expect(fetchText(url, 200)).rejects.toThrow('no answer within 0.2 s')
  })
})

describe('a module', () => {
  const project = {
    'api.ts': `import { paths } from './lib/paths.js'
import title from 'installed'
setInterval(() => {}, 1000)
export default async (): Promise<object> => ({ openapi: '3.1.0', info: { title }, paths })`,
    'lib/paths.ts': `import fs from 'node:fs'
export const paths = { [fs.readFileSync(new URL('path.txt', import.meta.url), 'utf8')]: { get: {} } }`,
    'lib/path.txt': '/pets',
    'node_modules/installed/index.js': "module.exports = require('node:path').basename(__dirname)",
  }

  test('gives the document, and is run afresh after an edit', async () => {
    const { ir, inputs, root } = await compileFiles(project)
    expect([ir.title, Object.keys(ir.endpoints)]).toEqual(['installed', ['pets__get__pets']])
    expect(inputs.files).toEqual([
      path.join(root, 'redocly.yaml'),
      path.join(root, 'api.ts'),
      path.join(root, 'lib/paths.ts'),
    ])
    writeFiles(root, { 'lib/paths.ts': "export const paths = { '/b': { put: {} } }" })
    expect(Object.keys((await compile({ openapi: 'api.ts' }, root)).ir.endpoints)).toEqual(['b__put__b'])
  })

  test.each([
    ['export const paths = {}\nconst = 1', 'lib/paths.ts:2:7 error module-failed'],
    ["export const paths = {}\nthrow new Error('no database')", 'lib/paths.ts:2:7 error module-failed'],
    ['export const paths = process.exit(0)', 'api.ts error module-failed'],
  ])('that fails in %j is placed, and still watched', async (source, problem) => {
    const { found, inputs, root } = await compileFiles({ ...project, 'lib/paths.ts': source })
    expect(found).toEqual([problem])
    expect(inputs.files).toContain(path.join(root, 'lib/paths.ts'))
  })

  test('may be CommonJS, must export something, and must end', async () => {
    const root = scratch({ 'a.cjs': 'module.exports = { a: 1 }', 'b.ts': 'export const b = 1', 'c.mjs': 'for (;;);' })
    expect((await loadModule(path.join(root, 'a.cjs'), new Set())).value).toEqual({ a: 1 })
    await expect(loadModule(path.join(root, 'b.ts'), new Set())).rejects.toThrow('no default export')
    await expect(loadModule(path.join(root, 'c.mjs'), new Set(), {}, 200)).rejects.toThrow('within 0.2 s')
  })
})
