import path from 'node:path'
import { expect, test } from 'vitest'
import { scratch } from '../../../../test/support/files.js'
import { compile } from '../compile.js'
import { loadModule } from './module.js'

const load = async (files, settings?) => loadModule(path.join(scratch(files), 'api.ts'), new Set(), settings)

test('classes of the same name keep it, since generators name schemas after them', async () => {
  const dto = 'let Dto = class Dto {}\nexport { Dto }'
  const api = "import { Dto as A } from './a.js'\nimport { Dto as B } from './b.js'\nexport default [A.name, B.name]"
  expect((await load({ 'a.js': dto, 'b.js': dto, 'api.ts': api })).value).toEqual(['Dto', 'Dto'])
})

test("a browser's stand-ins do not replace Node's own, and an alias may be empty or a package", async () => {
  const files = {
    'api.ts': `import 'server-only'
      import path from 'path'
      import lib from 'old'
      import kept from 'older'
      export default [path.basename('a/b'), 'PATH' in process.env, lib, kept]`,
    'node_modules/new/index.js': "module.exports = 'new'",
    'node_modules/older/index.js': "module.exports = 'older'",
  }
  const aliases = [
    { find: 'server-only', replacements: [] },
    { find: 'path', replacements: [] },
    { find: 'old', replacements: ['missing', 'new'] },
  ]
  expect((await load(files, { aliases, define: { 'process.env': '{}' } })).value).toEqual(['b', true, 'new', 'older'])
})

test("an app's images do not keep its document from loading", async () => {
  const api = "import a from './a.svg'\nimport b from './b.bin?url'\nexport default [typeof a, typeof b]"
  const { value } = await load({ 'a.svg': '<svg/>', 'b.bin': '', 'api.ts': api }, { loaders: { '.svg': 'file' } })
  expect(value).toEqual(['string', 'string'])
})

test('a module that imports what is made from it is told so', async () => {
  await expect(load({ 'api.ts': "export { default } from '#x-cli/shop/skill'" })).rejects.toThrow(
    'is made from this document',
  )
})

test.each([
  [true, 1],
  [false, 0],
])(
  'with no TypeScript to emit it, emitDecoratorMetadata: %s gives %i warnings',
  async (emitDecoratorMetadata, count) => {
    const { warnings } = await load({
      'base.json': { compilerOptions: { experimentalDecorators: true, emitDecoratorMetadata } },
      'tsconfig.json': '{ "extends": "./base.json", /* as people write it */ }',
      'api.ts': 'const mark = () => {}\n@mark class A {}\nexport default {}',
    })
    expect(warnings).toEqual(Array(count).fill(expect.stringContaining('nest build && x emit')))
  },
)

test('a body whose class shows no fields is named, at any depth, and a free-form one is not', async () => {
  const ref = (name) => ({ $ref: `#/components/schemas/${name}` })
  const post = (name) => ({ post: { requestBody: { content: { 'application/json': { schema: ref(name) } } } } })
  const empty = { type: 'object', properties: {} }
  const document = {
    openapi: '3.0.0',
    info: { title: 'shop', version: '1' },
    paths: { '/a': post('Bare'), '/b': post('Order'), '/c': post('Free') },
    components: {
      schemas: {
        Bare: empty,
        Order: { type: 'object', properties: { lines: { type: 'array', items: ref('Line') }, parent: ref('Order') } },
        Line: empty,
        Free: { ...empty, additionalProperties: true },
        Unused: empty,
      },
    },
  }
  const { problems } = await compile(
    { openapi: 'api.js' },
    scratch({ 'api.js': `export default ${JSON.stringify(document)}` }),
  )
  expect(problems).toMatchObject([{ code: 'empty-body-schema', message: expect.stringContaining(': Bare, Line. ') }])
})
