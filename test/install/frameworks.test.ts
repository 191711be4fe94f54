// Each framework's example, run as its README says, from a source edit to a changed tool.
import { once } from 'node:events'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { expect, test } from 'vitest'
import { textOf } from '../support/bundlers.js'
import { readJson, readText, repoRoot, scratch, writeFiles } from '../support/files.js'
import { keepRunning, PACKAGES, pack, run } from '../support/packed.js'

const SLOW = { timeout: 120_000, interval: 500 }
const sh = (cwd, command) => run(cwd, 'sh', ['-c', command])
const edit = (root, file, from, to) => writeFiles(root, { [file]: readText(root, file).replace(from, to) })
const toolsOf =
  (root, name, outDir = 'dist/skills') =>
  () =>
    textOf(root, `${outDir}/mcp/${name}/mcp-tools.json`)
const remove = (root, ...files) => {
  for (const file of files) fs.rmSync(path.join(root, file), { recursive: true })
}
let tarballs

/** Installs and builds a copy of an example by its README's first commands, and gives the others. */
async function example(name) {
  const root = scratch()
  fs.cpSync(path.join(repoRoot, 'examples', name), root, { recursive: true })
  tarballs ??= (await Promise.all(PACKAGES.map(pack))).map((file) => [path.basename(file), fs.readFileSync(file)])
  for (const [file, bytes] of tarballs) fs.writeFileSync(path.join(root, file), bytes)
  const blocks = [...readText(root, 'README.md').matchAll(/```sh\n(.*?)\n```/gs)]
  const [install, build, start, call] = blocks.flatMap(([, lines]) => lines.split('\n'))
  await sh(root, install)
  return { root, built: (await sh(root, build)).all, start, call }
}

async function serving(root, command) {
  const probe = net.createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  const server = keepRunning(root, command, { PORT: String(port) })
  const url = `http://127.0.0.1:${port}`
  await expect.poll(() => fetch(url).then(() => 'up', server.output), SLOW).toBe('up')
  return { ...server, url }
}

const resultOf = async (root, call, url) => JSON.parse((await sh(root, `${call} --base-url ${url}`)).stdout).result

async function callTool(root, skill, url, name, args = {}) {
  const input = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tool.call', params: { name, arguments: args } })
  const { stdout } = await run(root, 'node', [`${skill}/scripts/x-cli-serve.mjs`, '--base-url', url], { input })
  const { result, error } = JSON.parse(stdout)
  return error ?? result.data
}

const TICKETS = `import { Body, Controller, Get, Post, UploadedFile, UploadedFiles, UseInterceptors } from '@nestjs/common'
import { FileFieldsInterceptor, FileInterceptor, FilesInterceptor } from '@nestjs/platform-express'
import { NewBook } from './book.dto'

@Controller('tickets')
export class TicketsController {
  /** List the tickets */
  @Get() findAll() { return ['open'] }
  @Post('one') @UseInterceptors(FileInterceptor('scan'))
  attach(@UploadedFile() file: any) { return { text: String(file.buffer) } }
  @Post('many') @UseInterceptors(FilesInterceptor('pages', 3))
  attachMany(@Body() book: NewBook, @UploadedFiles() files: any[]) { return { title: book.title, count: files.length } }
  @Post('sides') @UseInterceptors(FileFieldsInterceptor([{ name: 'front', maxCount: 1 }, { name: 'back' }]))
  attachSides(@UploadedFiles() files: any) { return Object.keys(files) }
  @Post('custom') custom(@UploadedFile() file: any) { return file.size }
}`

async function overMcp(url, use) {
  const client = new Client({ name: 'test', version: '1' })
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url)))
  return use(client)
    .then(JSON.stringify)
    .finally(() => client.close())
}

test('NestJS', async () => {
  const { root, built, start, call } = await example('nestjs')
  const tools = toolsOf(root, 'library', '.x-cli/skills')
  expect(built).not.toMatch(/warning|shelf is open/)
  expect(tools()).toContain('As printed on the cover')
  const server = await serving(root, start)
  expect((await resultOf(root, call, server.url)).data).toEqual({ id: 1, title: 'Emma', author: 'Austen' })
  await server.stop()

  const skills = keepRunning(root, 'npm run dev:skills')
  await expect.poll(skills.output, SLOW).toContain('2 operations')
  const dev = await serving(root, 'npm run dev')
  edit(root, 'src/book.dto.ts', 'author!: string', 'author!: string\n  isbn?: string')
  await expect.poll(tools, SLOW).toContain('isbn')
  await Promise.all([dev.stop(), skills.stop()])

  // The sources themselves keep their bodies, and the plugin that cannot run there is named.
  edit(root, 'src/book.dto.ts', /^(.*)isbn/s, "import { ApiProperty } from '@nestjs/swagger'\n$1@ApiProperty() isbn")
  const { stderr } = await run(root, 'x', ['emit', 'src/openapi.ts', '--out', 'fromSource', '--format', 'mcp'])
  expect(stderr).toContain('[module-metadata]')
  expect(readJson(root, 'fromSource/mcp-tools.json').tools[1].inputSchema.properties.body.properties).toEqual({
    isbn: { type: 'string' },
  })

  remove(root, 'x-cli.config.mjs', 'src/openapi.ts', 'dist')
  edit(root, 'package.json', /"scripts": \{.*?\}/s, '"scripts": { "build": "nest build" }')
  writeFiles(root, {
    'nest-cli.json': { compilerOptions: { deleteOutDir: true } },
    'src/tickets.controller.ts': TICKETS,
  })
  edit(
    root,
    'src/app.module.ts',
    /^(.*controllers: )\[Books/s,
    "import { TicketsController } from './tickets.controller'\n$1[TicketsController, Books",
  )
  edit(
    root,
    'src/main.ts',
    /^(.*'api'\))/s,
    "import { VersioningType } from '@nestjs/common'\n$1\napp.enableVersioning({ type: VersioningType.URI, defaultVersion: '1' })",
  )
  edit(root, 'src/book.dto.ts', /import.*|@ApiProperty\(\)/g, '')
  const { all } = await sh(root, 'x init --write && npm run build')
  expect(all).toMatch(/no argument for it: POST \/api\/v1\/tickets\/custom\. .*@ApiConsumes.*\[incomplete-document]/)
  expect(fs.existsSync(path.join(root, 'dist/main.js'))).toBe(true)

  // `nest start` erases dist first.
  const started = await serving(root, 'nest start')
  const initialTools = toolsOf(root, 'x-cli-example-nestjs', '.x-cli/skills')
  expect(initialTools()).toMatch(/\/api\/v1\/books.*isbn/s)
  expect(initialTools()).toMatch(/List the tickets.*List the books/s)
  const use = (name, body) =>
    callTool(root, '.x-cli/skills/mcp/x-cli-example-nestjs', started.url, name, body && { body })
  const file = { $base64: btoa('Dear sir'), filename: 'a.txt' }
  expect([await use('ticketsFindAll'), await use('booksFindAll')]).toEqual([['open'], []])
  expect(await use('ticketsAttach', { scan: file })).toEqual({ text: 'Dear sir' })
  expect(await use('ticketsAttachMany', { title: 'Emma', author: 'Austen', pages: [file, file] })).toEqual({
    title: 'Emma',
    count: 2,
  })
  expect(await use('ticketsAttachSides', { front: file, back: [file] })).toEqual(['front', 'back'])
  await started.stop()

  edit(root, 'dist/openapi.js', /\(0, \w+\.describeUploads\)/, '((_, create) => create())')
  expect((await sh(root, 'x emit')).all).toMatch(/file interceptors.*describeUploads.*\[incomplete-document]/)

  await sh(root, 'npm install -D @swc/cli@0.7.9 @swc/core@1.15.3')
  remove(root, 'x-cli.config.mjs', 'src/openapi.ts', 'dist', '.x-cli')
  writeFiles(root, {
    'nest-cli.json': { compilerOptions: { builder: 'swc', typeCheck: true, plugins: ['@nestjs/swagger'] } },
  })
  await sh(root, 'x init --write && npm run build')
  expect(initialTools()).toMatch(/\/api\/v1\/books.*isbn/s)
})

test('tRPC', async () => {
  const { root, built, start, call } = await example('trpc')
  expect(built).not.toContain('warning')
  const server = await serving(root, start)
  const url = `${server.url}/api`
  expect((await resultOf(root, call, url)).data).toEqual({ id: 1, text: 'Buy milk' })

  remove(root, 'x-cli.config.mjs', 'src/openapi.js', 'dist')
  edit(root, 'src/router.js', /\.meta\(.*'POST'.*/, '')
  expect((await sh(root, 'x init --write && x emit')).all).toMatch(/no tool: notes\.add\. .*\[incomplete-document]/)
  expect(await callTool(root, 'dist/skills/mcp/x-cli-example-trpc', url, 'notesList')).toEqual([
    { id: 1, text: 'Buy milk' },
  ])
  edit(root, 'src/router.js', /\.meta\(.*/, '')
  await expect(sh(root, 'x emit')).rejects.toThrow(/would have no tool.*notes\.list, notes\.add/)
})

test('Express', async () => {
  const { root, built, start, call } = await example('express')
  expect(built).not.toContain('warning')
  const { url } = await serving(root, start)
  expect((await resultOf(root, call, url)).data).toEqual({ id: 1, name: 'Fern' })

  remove(root, 'x-cli.config.mjs', 'openapi.mjs', 'dist')
  await sh(root, 'x init --write')
  const dev = keepRunning(root, 'x emit --watch')
  await expect.poll(dev.output, SLOW).toContain('2 operations')
  expect(await callTool(root, 'dist/skills/mcp/x-cli-example-express', url, 'listPlants')).toEqual([
    { id: 1, name: 'Fern' },
  ])
  writeFiles(root, { 'src/tools.js': "router.get('/', list)" })
  await expect.poll(dev.output, SLOW).toMatch(/no tool: GET \/ \(src\/tools\.js:1\)\. .*\[incomplete-document]/)
  await dev.stop()
  edit(root, 'src/plants.js', /@openapi/g, '')
  await expect(sh(root, 'x emit')).rejects.toThrow('would have no tool')
})

test('Next.js', async () => {
  const { root, built, start, call } = await example('nextjs')
  const tools = toolsOf(root, 'notes')
  expect(built.match(/\[x-cli\].*/g)).toEqual([expect.stringContaining('2 operations')])
  const server = await serving(root, start)
  expect((await resultOf(root, call, server.url)).data).toEqual({ id: 1, text: 'Buy milk' })
  expect(await (await fetch(server.url)).text()).toContain('<li>Buy milk</li>')
  expect(await overMcp(server.url, (client) => client.callTool({ name: 'listNotes' }))).toContain('Buy milk')
  await server.stop()

  for (const [flag, field] of [
    ['--turbopack', 'colour'],
    ['--webpack', 'deadline'],
  ]) {
    const dev = await serving(root, `npm run dev -- ${flag}`)
    const listed = () => overMcp(dev.url, (client) => client.listTools())
    expect(await listed()).not.toContain(field)
    edit(root, 'lib/notes.ts', 'z.object({', `z.object({ ${field}: z.string().optional(),`)
    await expect.poll(tools, SLOW).toContain(field)
    await expect.poll(listed, SLOW).toContain(field)
    await dev.stop()
    expect(dev.output().match(/\[x-cli\].*/g)).toHaveLength(2)
  }

  // From another folder, as in a monorepo.
  fs.rmSync(path.join(root, 'dist'), { recursive: true })
  const { all } = await run(scratch(), path.join(root, 'node_modules/.bin/next'), ['build', root, '--webpack'])
  expect(all.match(/\[x-cli\].*/g)).toHaveLength(1)
  expect(tools()).toContain('deadline')

  writeFiles(root, { 'lib/openapi.ts': 'export default {' })
  await expect(sh(root, 'npm run build')).rejects.toThrow(/lib\/openapi\.ts:1:\d+/)
  writeFiles(root, {
    'next.config.ts': readText(root, 'next.config.ts').replace('= {}', '= { webpack: (config) => config }'),
  })
  await expect(sh(root, 'npm run build')).rejects.toThrow('would ignore the `webpack` hook')
})

test('Hono with zod-openapi', async () => {
  const { root, start, call } = await example('hono-openapi')
  expect(readJson(root, 'dist/skills/mcp/tasks/.x-cli/ir.json')).toMatchObject({
    version: '1.4.0',
    base_url: 'http://127.0.0.1:3000',
    description: expect.stringContaining('one small team'),
  })
  await run(root, 'tsc', [])
  const server = await serving(root, start)
  expect((await resultOf(root, call, server.url)).data).toEqual({ id: 1, done: false, title: 'Water the plants' })
  expect(await overMcp(server.url, (client) => client.callTool({ name: 'listTasks' }))).toContain('Water the plants')

  const dev = keepRunning(root, 'npm run dev')
  await expect.poll(dev.output, SLOW).toContain('built in')
  edit(root, 'src/app.ts', 'z.object({', 'z.object({ deadline: z.string().optional(),')
  await expect.poll(toolsOf(root, 'tasks'), SLOW).toContain('deadline')
  await dev.stop()

  fs.rmSync(path.join(root, 'src/openapi.ts'))
  edit(root, 'package.json', 'x-cli-example-hono-openapi', 'tasks')
  writeFiles(root, { 'vite.config.ts': "export default { build: { ssr: 'src/app.ts' } }" })
  await sh(root, 'x init --write && npm run build')
  expect(readJson(root, 'dist/skills/mcp/tasks/.x-cli/ir.json')).toMatchObject({ version: '1', lean: true })
})
