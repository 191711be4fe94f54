import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js'
import { WebSocket } from 'undici'
import { describe, expect, onTestFinished, test } from 'vitest'
import { backend } from '../support/backend.js'
import { bundle, petstore, project, runNode, saveByRename, textOf } from '../support/bundlers.js'
import { envelopeOf, mcpClient } from '../support/commands.js'
import { writeFiles } from '../support/files.js'

const options = { name: 'pets', openapi: 'openapi.yaml' }
const withParcels = petstore.replaceAll('/orders/', '/parcels/')

/** The dev server, with a backend of its own at /v1 and the SSR module main.js at /exports. */
async function devServer(root, pluginOptions = options, afterListening = '') {
  const script = `const { createServer } = await import('vite')
    plugins.push({ name: 'backend', configureServer(server) {
      server.middlewares.use('/v1', (req, res) => res.setHeader('content-type', 'application/json').end(JSON.stringify({ saw: req.url })))
      server.middlewares.use('/exports', async (req, res) => res.end(String(Object.keys(await server.ssrLoadModule('/main.js')))))
    } })
    const server = await createServer({ plugins, server: { host: '127.0.0.1', port: 0 } })
    await server.listen()
    ${afterListening}
    server.printUrls()
    stop = () => server.close()`
  const run = bundle(root, 'vite', pluginOptions, { script })
  await expect.poll(run.output).toContain('Local:')
  return { ...run, origin: /http:\/\/127\.0\.0\.1:\d+/.exec(run.output())[0] }
}

async function httpClient(url) {
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StreamableHTTPClientTransport(new URL(url)))
  onTestFinished(() => client.close())
  return client
}

const toolNames = async (client) => (await client.listTools()).tools.map(({ name }) => name).join()

describe('the dev server', () => {
  test('needs only a redocly.yaml, and follows an edit of its plugin', async () => {
    const plugin = (word) => `export default () => ({ id: 'my', decorators: { oas3: { drop: () => ({
      Paths(paths) { for (const key in paths) if (key.includes('${word}')) delete paths[key] } }) } } })`
    const config = 'apis: { pets: { root: openapi.yaml } }\nplugins: [my.js]\ndecorators: { my/drop: on }'
    const root = project({ 'openapi.yaml': petstore, 'redocly.yaml': config, 'my.js': plugin('orders') })
    const { origin } = await devServer(root, {})
    const client = await httpClient(`${origin}/__x-cli/mcp`)
    expect(await toolNames(client)).toMatch(/^(?!.*orders).*pets/)
    writeFiles(root, { 'my.js': plugin('pets') })
    await expect.poll(() => toolNames(client)).toMatch(/^(?!.*pets).*orders/)
  })

  test('gives connected MCP clients a new tool when the document is saved, and ends when closed', async () => {
    const root = project({ 'openapi.yaml': petstore.replace('https://shelter.example.com', '') })
    const { origin, output, ended, stop } = await devServer(root)
    await expect.poll(output).toContain(`${origin}/__x-cli/mcp`)
    expect(output()).toContain(`${origin}/__x-cli/\n`)
    expect(await (await fetch(`${origin}/__x-cli/`)).text()).toContain('x-cli inspector')
    const overHttp = await httpClient(`${origin}/__x-cli/mcp`)
    const clients = [overHttp, await mcpClient(path.join(root, 'dist/skills/mcp/pets'), ['--base-url', origin])]
    const told = new Set()
    for (const client of clients) {
      client.setNotificationHandler(ToolListChangedNotificationSchema, () => void told.add(client))
      expect(await toolNames(client)).not.toContain('parcels')
    }

    saveByRename(root, 'openapi.yaml', withParcels.replace('https://shelter.example.com', ''))
    await expect.poll(() => told.size).toBe(2)
    for (const client of clients) expect(await toolNames(client)).toContain('parcels')
    expect(await toolNames(await httpClient(`${origin}/mcp`))).toContain('parcels')

    const result = await overHttp.callTool({ name: 'pet__get__pets', arguments: { limit: 2 } })
    expect(envelopeOf(result)).toMatchObject({ error: null, data: { saw: '/pets?limit=2' } })

    stop()
    expect(await ended).toMatchObject({ exitCode: 0 })
  })

  test('shows a bad edit in the overlay, also on a page opened later, and clears it', async () => {
    const root = project({ 'openapi.yaml': 'openapi: [' })
    const { origin, output } = await devServer(root)
    expect(output()).toMatch(/openapi\.yaml:\d+:\d+/)
    const messages = []
    const page = new WebSocket(origin.replace('http', 'ws'), 'vite-hmr')
    page.addEventListener('message', ({ data }) => messages.push(JSON.parse(data)))
    onTestFinished(() => page.close())
    const lastOf = (type) => () => messages.findLast((message) => message.type === type)
    await expect.poll(lastOf('error')).toMatchObject({ err: { loc: { file: path.join(root, 'openapi.yaml') } } })

    saveByRename(root, 'openapi.yaml', petstore)
    await expect.poll(lastOf('full-reload')).toBeDefined()
    saveByRename(root, 'openapi.yaml', petstore.replace('schemas/Pet', 'schemas/Pet"').replace('paths:', 'paths: ]'))
    await expect.poll(lastOf('error')).toMatchObject({ err: { loc: { line: 4 } } })
    expect(textOf(root, 'dist/skills/mcp/pets/mcp-tools.json')).toContain('List pets')
  })

  test.each([{ client: 'api' }, {}])('keeps #x-cli/pets current with %j', async (more) => {
    const root = project({ 'main.js': "export * from '#x-cli/pets'" })
    const { origin } = await devServer(root, { ...options, ...more })
    const exported = async () => (await fetch(`${origin}/exports`)).text()
    expect(await exported()).toContain('getOrdersByOrderId')
    await expect
      .poll(
        () => {
          saveByRename(root, 'openapi.yaml', withParcels)
          return exported()
        },
        { interval: 300 },
      )
      .toContain('getParcelsByOrderId')
  })

  test('fetches a URL again when it restarts, and still watches', async () => {
    const documents = [petstore, withParcels]
    const { url } = await backend(() => ({ body: documents.shift() ?? withParcels }))
    const root = project()
    await devServer(root, { ...options, openapi: `${url}/openapi.yaml`, workflows: 'flows' }, 'await server.restart()')
    const tools = () => textOf(root, 'dist/skills/mcp/pets/mcp-tools.json')
    expect(tools()).toContain('parcels')
    saveByRename(root, 'flows/new.yaml', 'name: fresh_flow\nsteps: [{ name: a, endpoint: pet__get__pets }]')
    await expect.poll(tools).toContain('fresh_flow')
  })

  test('gives its MCP clients every role', async () => {
    const { origin } = await devServer(project(), { ...options, operations: { '*': { roles: ['admin'] } } })
    expect(await toolNames(await httpClient(`${origin}/__x-cli/mcp`))).toContain('pet__get__pets')
  })

  test('refuses MCP requests from another origin or under another host name', async () => {
    const { origin } = await devServer(project())
    const statusWith = (headers) =>
      new Promise((resolve) => {
        const request = { method: 'POST', headers: { 'content-type': 'application/json', ...headers } }
        http
          .request(`${origin}/__x-cli/mcp/pets`, request, (res) => resolve(res.resume().statusCode))
          .end('{"jsonrpc":"2.0","id":1,"method":"ping"}')
      })
    const accept = 'application/json, text/event-stream'
    expect(await statusWith({ accept, origin })).toBe(200)
    expect(await statusWith({ accept, origin: 'http://localhost:1' })).toBe(403)
    expect(await statusWith({ accept, host: 'rebound.example' })).toBe(403)
  })
})

test('a build of several environments compiles once, and keeps skills out of the public files', async () => {
  const root = project({
    'index.html': '<script type="module" src="/main.js"></script>',
    'document.js': `import fs from 'node:fs'
      export default () => {
        fs.appendFileSync('runs.log', 'run;')
        return { openapi: '3.1.0', info: { title: 'Pets', version: '1' }, paths: { '/pets': { get: {} } } }
      }`,
    'vite.config.js': `import xCli from 'unplugin-x-cli/vite'
      export default {
        plugins: [xCli({ openapi: 'document.js', pack: true })],
        builder: {},
        environments: {
          client: { build: { outDir: 'dist/public' } },
          ssr: { build: { outDir: 'dist/server', rollupOptions: { input: 'main.js' } } },
        },
      }`,
  })
  expect(await runNode(['node_modules/vite/bin/vite.js', 'build'], root).ended).toMatchObject({ exitCode: 0 })
  expect(textOf(root, 'runs.log')).toBe('run;')
  expect(textOf(root, 'dist/server/skills/mcp/pets/mcp-tools.json')).toContain('pets__get__pets')
  expect(fs.readdirSync(path.join(root, 'dist/server/skills/archives'))).toContain('pets.mcpb')
  expect(fs.readdirSync(path.join(root, 'dist/public')).sort()).toEqual(['assets', 'index.html'])
})

test('under Vitest, tests can import the client and no skill is written', async () => {
  const root = project({
    'vite.config.js': "import xCli from 'unplugin-x-cli/vite'\nexport default { plugins: [xCli()] }",
    'x-cli.config.ts': `import { defineConfig } from 'unplugin-x-cli/config'
      export default defineConfig(${JSON.stringify({ ...options, client: 'api' })})`,
  })
  writeFiles(root, {
    'client.test.js': `import { expect, test } from 'vitest'
      import { createClient } from '#x-cli/pets'
      import * as onDisk from './api/index.ts'
      test('client', () => expect([createClient({}).getPets, onDisk.getPets]).not.toContain(undefined))`,
  })
  const before = fs.readdirSync(root)
  expect(await runNode(['node_modules/vitest/vitest.mjs', 'run'], root).ended).toMatchObject({ exitCode: 0 })
  expect(fs.readdirSync(root)).toEqual([...before, 'api'].sort())
})
