// What `x init` writes for each framework. test/install runs the same on the frameworks themselves.
import { describe, expect, test } from 'vitest'
import { petstore, project, runNode } from '../support/bundlers.js'
import { x } from '../support/commands.js'
import { filesIn, readJson, readText, scratch, writeFiles } from '../support/files.js'

async function initialised(files) {
  const cwd = scratch(files)
  await x(['init', '--write'], { cwd, reject: true })
  expect((await x(['init', '--write'], { cwd })).stderr).toContain('set up already')
  return cwd
}

describe('NestJS', () => {
  const nest = (compilerOptions = {}, more = {}) => ({
    'package.json': {
      name: '@acme/shop',
      scripts: { build: 'nest build', 'start:prod': 'node dist/main' },
      dependencies: { '@nestjs/swagger': '11' },
      devDependencies: { '@nestjs/cli': '11' },
    },
    'tsconfig.json': {},
    'nest-cli.json': { compilerOptions },
    'src/main.ts': `import { ValidationPipe, VersioningType } from '@nestjs/common'
      import { NestFactory } from '@nestjs/core'
      import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger'
      import { RootModule } from './root.module'
      const PREFIX = 'api'
      async function bootstrap() {
        const server = await NestFactory.create<App>(RootModule, { cors: true })
        server.useGlobalPipes(new ValidationPipe())
        server.setGlobalPrefix(PREFIX)
        server.enableVersioning({ type: VersioningType.URI })
        const config = new DocumentBuilder().setTitle('宠物商店').addBearerAuth().build()
        SwaggerModule.setup('docs', server, () => SwaggerModule.createDocument(server, config))
        await server.listen(process.env.PORT ?? 8080)
      }`,
    ...more,
  })

  test("gets a module with the entry file's routing and document, and a build that reads it compiled", async () => {
    const cwd = await initialised(nest())
    const module = readText(cwd, 'src/openapi.ts')
    for (const line of [
      "import { VersioningType } from '@nestjs/common'",
      "import { RootModule } from './root.module'",
      'NestFactory.create(RootModule, { preview: true',
      "const PREFIX = 'api'",
      'server.setGlobalPrefix(PREFIX)',
      'server.enableVersioning({ type: VersioningType.URI })',
      '.addBearerAuth().build()',
      'return describeUploads(server, () => SwaggerModule.createDocument(server, config, { operationIdFactory }))',
    ])
      expect(module).toContain(line)
    expect(module).not.toMatch(/ValidationPipe|listen/)
    expect(readText(cwd, 'x-cli.config.mjs')).toContain(
      "name: 'chong-wu-shang-dian',\n  openapi: 'dist/openapi.js',\n  baseUrl: 'http://localhost:8080',\n  outDir: '.x-cli/skills',\n  lean: true,\n  writes: { confirmAfter: 25 },",
    )
    expect(readJson(cwd, 'package.json').scripts.build).toBe('nest build && x emit')
    expect(readJson(cwd, 'nest-cli.json').compilerOptions.plugins).toEqual([
      { name: '@nestjs/swagger', options: { introspectComments: true } },
    ])
  })

  test("keeps the team's own operation names and plugin options, and has git ignore the skills", async () => {
    const files = nest({ plugins: ['other', { name: '@nestjs/swagger', options: { debug: true } }] })
    const main = files['src/main.ts'].replace(
      '(server, config)',
      '(server, config, { operationIdFactory: (_, m) => m })',
    )
    const cwd = await initialised({ ...files, 'src/main.ts': main, '.gitignore': '/dist\r\n/tmp' })
    expect(readText(cwd, 'src/openapi.ts').match(/operationIdFactory.*/g)).toEqual([
      'operationIdFactory: (_, m) => m }))',
    ])
    expect(readJson(cwd, 'nest-cli.json').compilerOptions.plugins).toEqual([
      'other',
      { name: '@nestjs/swagger', options: { debug: true, introspectComments: true } },
    ])
    expect(readText(cwd, '.gitignore')).toBe('/dist\r\n/tmp\r\n/.x-cli/skills\r\n')
  })

  test('names the Swagger package that fits its version', async () => {
    const manifest = { dependencies: { '@nestjs/core': '^11.0.1' }, devDependencies: { '@nestjs/cli': '11' } }
    const { stderr } = await x(['init'], { cwd: scratch(nest({}, { 'package.json': manifest })) })
    expect(stderr).toContain('npm install @nestjs/swagger@11')
  })

  test.each([
    ['dist/src/openapi.js', {}, { 'dist/src/main.js': '' }],
    ['src/openapi.ts', { webpack: true }, {}],
  ])('names %s where the build puts no dist/openapi.js', async (openapi, compilerOptions, more) => {
    expect(readText(await initialised(nest(compilerOptions, more)), 'x-cli.config.mjs')).toContain(`'${openapi}'`)
  })

  test('changes nothing where the entry file cannot be followed', async () => {
    const files = nest({}, { 'src/main.ts': "import './start'" })
    const cwd = scratch(files)
    expect(await x(['init', '--write'], { cwd })).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('x init <openapi>'),
    })
    expect(filesIn(cwd)).toEqual(Object.keys(files).sort())
  })
})

test.each([
  [
    'next.config.ts',
    'export default withOther(config)\n',
    "import { withXCli } from 'unplugin-x-cli/next'\n\nexport default withXCli(withOther(config))\n",
  ],
  [
    'next.config.js',
    'module.exports = {};\r\n',
    'const { withXCli } = require("unplugin-x-cli/next");\r\n\r\nmodule.exports = withXCli({});\r\n'.replaceAll(
      '"',
      "'",
    ),
  ],
  ['next.config.mjs', undefined, "import { withXCli } from 'unplugin-x-cli/next'\n\nexport default withXCli({})\n"],
  [
    'tsup.config.ts',
    'export default { plugins: [] }',
    "import xCli from 'unplugin-x-cli/esbuild'\n\nexport default { esbuildPlugins: [xCli()], plugins: [] }",
  ],
])('%s gets the plugin', async (file, before, after) => {
  const manifest = { dependencies: { [file.split('.')[0]]: '*', esbuild: '*' } }
  const cwd = await initialised({
    'package.json': manifest,
    'openapi.yaml': petstore,
    ...(before && { [file]: before }),
  })
  expect(readText(cwd, file)).toBe(after)
})

describe('tRPC', () => {
  const files = {
    'package.json': { name: 'shop', dependencies: { '@trpc/server': '11', express: '5' } },
    'src/trpc.ts': 'export const t = initTRPC.create()',
    'src/routers/a.ts': 'export const orders = t.router({})',
    'src/routers/root.ts': 'export const root = t.router({ orders })\nexport type AppRouter = typeof root',
    'src/server.ts': "import '@trpc/server/adapters/express'\napp.get('/', home)\napp.listen(4000)",
  }

  test('gets a module beside the root router, and is told what to install, annotate and serve', async () => {
    const cwd = scratch(files)
    expect((await x(['init', '--write'], { cwd })).stderr).toMatch(
      /1\. .*npm install trpc-to-openapi.*\n2\. .*OpenApiMeta.*\n3\. .*\.meta\(.*\n4\. .*createOpenApiExpressMiddleware/,
    )
    expect(readText(cwd, 'src/routers/openapi.ts')).toMatch(/\{ root \} from '.\/root.js'.*localhost:4000\/api/s)
  })

  test("copies the settings of the team's own document, and leaves its file", async () => {
    const cwd = await initialised({
      ...files,
      'src/openapi.ts': `const baseUrl = 'http://127.0.0.1:1/rest'
        export const document = generateOpenApiDocument(root, { title: 'Shop', version: '2', baseUrl })`,
    })
    expect(readText(cwd, 'src/document.ts')).toMatch(/'.\/routers\/root.js'.*1\/rest'.*version: '2', baseUrl/s)
    expect(readText(cwd, 'x-cli.config.ts')).toContain("openapi: 'src/document.ts'")
  })
})

test('Express keeps the options that the team gives swagger-jsdoc, in place of a snapshot', async () => {
  const cwd = await initialised({
    'package.json': { dependencies: { express: '4', 'swagger-jsdoc': '6' } },
    'old.yaml': petstore,
    'routes/users.js': "router.get('/', list)",
    'lib/docs.js': `const generate = require('swagger-jsdoc')
      const definition = { openapi: '3.0.0', servers: [{ url: 'http://127.0.0.1:1/v1' }] }
      module.exports = generate({ definition, apis: ['docs/*.yaml'] })`,
  })
  expect(readText(cwd, 'lib/openapi.mjs')).toMatch(
    /const definition = .*const options = \{ definition, apis.*'routes\/\*\*/s,
  )
  expect(readText(cwd, 'x-cli.config.ts')).toMatch(/'lib\/openapi.mjs',\n {2}watch: \['routes\/.*'docs\/\*.yaml']/)
})

describe('GraphQL', () => {
  const manifest = { name: '@acme/shop', dependencies: { express: '5' } }
  const sdl = 'type Query { books: [Book] }'

  test('a schema in several files gives a skill, though Express serves it', async () => {
    const cwd = await initialised({
      'package.json': manifest,
      'server.js': "app.post('/graphql', handler)\napp.listen(4000)",
      'schema/root.graphql': sdl,
      'schema/book.gql': '\uFEFFtype Book { title: String }',
      'web/shelf.graphql': 'query Shelf { books { title } }',
    })
    expect(readText(cwd, 'x-cli.config.ts')).toContain("graphql: 'schema',\n  baseUrl: 'http://localhost:4000/graphql'")
    await x(['emit'], { cwd, reject: true })
    expect(readText(cwd, 'dist/skills/mcp/shop/mcp-tools.json')).toContain('books')
  })

  test.each([
    [[], "graphql: 'api.json',\n  baseUrl"],
    [['api.json'], "graphql: 'api.json',\n  baseUrl"],
    [['http://127.0.0.1:1/graphql'], "graphql: 'http://127.0.0.1:1/graphql',\n  lean"],
  ])('x init %j takes an introspection result or an endpoint', async (named, lines) => {
    const cwd = scratch({ 'package.json': manifest, 'api.json': { data: { __schema: {} } } })
    expect((await x(['init', ...named], { cwd })).stdout).toContain(lines)
  })
})

describe('Hono', () => {
  const manifest = { dependencies: { '@hono/zod-openapi': '1' } }

  test('gets a module beside the app that mounts the others, with the settings of its doc route', async () => {
    const cwd = await initialised({
      'package.json': manifest,
      'src/a-router.ts': 'export const router = new OpenAPIHono()',
      'src/app.ts': `import { version } from './version'
        const app = new OpenAPIHono()
        app.doc('/doc', { openapi: '3.0.0', info: { title: 'Заказы', version } })
        export default app`,
    })
    expect(readText(cwd, 'src/openapi.ts')).toBe(`import { version } from './version'
import app from './app.js'

export default app.getOpenAPIDocument({ openapi: '3.0.0', info: { title: 'Заказы', version } })
`)
    expect(readText(cwd, 'x-cli.config.ts')).toContain("name: 'zakazy',\n  openapi: 'src/openapi.ts',")
  })

  test('asks for the app apart from its server', async () => {
    const cwd = scratch({ 'package.json': manifest, 'index.ts': 'export const app = new OpenAPIHono()\nserve(app)' })
    expect((await x(['init', '--write'], { cwd })).stderr).toContain('a file that starts no server')
  })
})

test.each([
  ['订单 Service', 'ding-dan-service'],
  ['企业级多租户供应链协同管理平台', 'qi-ye-ji-duo-zu-hu-gong-ying'],
  ['Café API', 'cafe-api'],
])('the title %s gives a lean skill named %s', async (title, name) => {
  const cwd = await initialised({ 'openapi.yaml': petstore.replace('Shelter API', title) })
  await x(['emit'], { cwd })
  expect(readJson(cwd, `dist/skills/mcp/${name}/.x-cli/ir.json`).lean).toBe(true)
})

test('a project that tsc may compile gets no TypeScript file in its root', async () => {
  expect(filesIn(await initialised({ 'tsconfig.json': {}, 'openapi.yaml': petstore }))).toContain('x-cli.config.mjs')
})

test('a CommonJS config that it edited builds, with a workflow that is added later', async () => {
  const cwd = project({ 'webpack.config.cjs': "module.exports = { mode: 'none', entry: './main.js' }" })
  await x(['init', '--write'], { cwd })
  writeFiles(cwd, { 'flows/later.yaml': 'name: later\nsteps: [{ name: a, endpoint: pet__get__pets }]' })
  const script = "require('webpack')(require('./webpack.config.cjs'), () => {})"
  await runNode(['--input-type=commonjs', '-e', script], cwd).ended
  expect(readText(cwd, 'dist/skills/mcp/shelter-api/mcp-tools.json')).toContain('"later"')
})
