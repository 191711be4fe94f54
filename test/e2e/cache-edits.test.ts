// A build from the cache must equal a first build, whatever happened since the cache was written.
import fs from 'node:fs'
import path from 'node:path'
import { readEntry, writeEntry } from '@x-cli/compiler/cache/store'
import { createSession } from '@x-cli/compiler/session/session'
import { summarize } from '@x-cli/compiler/session/summary'
import { skillModule } from '@x-cli/compiler/session/virtual-modules'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { filesIn, fixture, readFiles, readText, repoRoot, scratch, writeFiles } from '../support/files.js'

const json = (schema) => ({ description: 'It', content: { 'application/json': { schema } } })
const document = (n, remote = 'optional.json') => ({
  openapi: '3.1.0',
  info: { title: 'Shop', version: '1' },
  ...(n === 2 && { path: 'a key that is warned of' }),
  paths: {
    '/orders': {
      get: { operationId: 'list', summary: `List ${n}`, responses: { 200: json({ $ref: 'order.json' }) } },
      post: { operationId: 'add', requestBody: json({ $ref: remote }), responses: { 204: { description: 'Done' } } },
    },
    '/staff': { get: { 'x-internal': true, responses: { 200: json({ $ref: 'optional.json' }) } } },
  },
})
const record = (n) => ({ type: 'object', properties: { [`field${n}`]: { type: 'string' } } })
const asTexts = (files) => files.map(({ path, content }) => [path, String(content)])

/** One build in a new session, as a new process makes it. */
async function build(root, options, cache, outDir = 'out') {
  const steps = []
  const progress = (step) => steps.push(step)
  const session = createSession({
    root,
    options,
    cache,
    progress,
    runtime: () => Buffer.from(''),
    outDir: () => outDir,
  })
  const state = await session.update()
  const skills = state.skills.map(async (skill) => [skillModule(skill.ir), asTexts(await skill.listClientFiles())])
  const dir = path.join(root, outDir)
  const written = state.ok ? Object.entries(readFiles(dir)).filter(([file]) => !file.includes('/backup/')) : []
  return {
    isHit: !steps.some((step) => step.startsWith('Compiling')),
    result: {
      problems: state.problems,
      inputs: state.inputs,
      summary: summarize({ ...state, changes: { backups: [] } }, root).map((line) => line.replace(`-> ${outDir}`, '')),
      modules: await Promise.all(skills),
      files: written.map(([file, bytes]) => [file, String(bytes)]),
    },
  }
}

/** Keeps the file's mtime, as a checkout or a quick edit may. Without content, removes it. */
function put(root, name, content) {
  const file = path.join(root, name)
  if (!content) return fs.rmSync(file, { force: true })
  writeFiles(root, { [name]: content })
  fs.utimesSync(file, 1000, 1000)
}

function changeOneFile(dir, n, change) {
  const files = fs.existsSync(dir) ? filesIn(dir).filter((file) => !/manifest|folders|backup|gitignore/.test(file)) : []
  if (files.length > 0) change(path.join(dir, files[(n * 7) % files.length]))
}

const overlay = (n) => ({
  overlay: '1.0.0',
  info: { title: 'More', version: '1' },
  actions: [{ target: '$.info', update: { description: `Sells ${n}` } }],
})
const cliSpec = (n) => ({ tools: [{ name: `report${n}`, description: 'Reports', command: 'sh', argv: ['report.sh'] }] })

const EDITS = {
  nothing() {},
  document: ({ root, remote }, n) => put(root, 'api.json', document(n, remote)),
  reference: ({ root }, n) => put(root, 'order.json', record(n)),
  'a file that was looked for': ({ root }, n) => put(root, 'optional.json', n && record(n)),
  overlay: ({ root }, n) => put(root, `overlays/${n % 2}.json`, n > 1 && overlay(n)),
  guide: ({ root }, n) => put(root, 'guide.md', `Guide ${n}`),
  'CLI tool': ({ root }, n) => put(root, `tools/${n % 2}.json`, n < 3 && cliSpec(n % 2)),
  helper: ({ root }, n) => put(root, 'report.sh', n && `echo ${n}`),
  redocly: ({ root }, n) =>
    put(root, 'redocly.yaml', n && { decorators: { 'remove-x-internal': n % 2 ? 'on' : 'off' } }),
  rules: ({ options }, n) => Object.assign(options, { operations: n ? { add: { confirm: n > 1 } } : undefined }),
  'what a URL gives': (world, n) => Object.assign(world, { served: n }),
  'what an emitter closes over': (world, n) => Object.assign(world, { stamp: n }),
  'x-cli itself': ({ cache }, n) => Object.assign(cache, { version: String(n) }),
  'emptied output': ({ root }) => fs.rmSync(path.join(root, 'out'), { recursive: true, force: true }),
  'deleted output': ({ root }, n) => changeOneFile(path.join(root, 'out'), n, fs.rmSync),
  'edited output': ({ root }, n) =>
    changeOneFile(path.join(root, 'out/mcp'), n, (file) => fs.appendFileSync(file, '!')),
  'cut cache': ({ cache }, n) => changeOneFile(cache.dir, n, (file) => fs.truncateSync(file, n * 999)),
  'flipped bit': ({ cache }, n) =>
    changeOneFile(cache.dir, n, (file) => {
      const bytes = fs.readFileSync(file)
      bytes[bytes.length >> (n + 1)] ^= 1
      fs.writeFileSync(file, bytes)
    }),
}

async function openWorld() {
  const world = { root: scratch(), cache: { dir: scratch(), version: '0' }, served: 0, stamp: 0 }
  const { url } = await backend(() => ({ json: record(world.served) }))
  const emit = (ir) => [{ path: 'ir.txt', content: JSON.stringify([world.stamp, ir]) }]
  world.remote = `${url}/remote.json`
  world.options = {
    openapi: 'api.json',
    allowBrokenRefs: true,
    allowRemoteRefs: true,
    overlays: 'overlays/*.json',
    cliTools: 'tools',
    instructions: 'guide.md',
    formats: ['mcp'],
    emitters: [{ name: 'own', emit }],
  }
  for (const name of ['document', 'reference', 'guide', 'CLI tool', 'helper']) EDITS[name](world, 1)
  fs.mkdirSync(path.join(world.root, 'out'))
  await build(world.root, world.options, world.cache)
  return world
}

async function expectSameAsFirst({ root, options, cache }) {
  const { isHit, result } = await build(root, options, cache)
  const first = await build(root, options, undefined, 'first')
  fs.rmSync(path.join(root, 'first'), { recursive: true, force: true })
  expect(result).toEqual(first.result)
  expect(result.problems.filter(({ severity }) => severity === 'error')).toEqual([])
  return isHit
}

const LEAVE_IT_VALID = /nothing|emitter|output/

test.each(Object.keys(EDITS))('after a change of: %s', async (name) => {
  const world = await openWorld()
  const change = { 'CLI tool': 0, 'cut cache': 1, 'flipped bit': 1 }[name] ?? 2
  EDITS[name](world, change)
  if (/cut|flip/.test(name)) EDITS[name](world, 2)
  expect(await expectSameAsFirst(world)).toBe(LEAVE_IT_VALID.test(name))
  expect(await expectSameAsFirst(world)).toBe(true)
})

test('after random changes', async () => {
  const edits = fc.array(fc.tuple(fc.constantFrom(...Object.values(EDITS)), fc.nat(3)), { maxLength: 2 })
  const world = await openWorld()
  const hits = []
  for (const step of fc.sample(edits, { seed: 1, numRuns: 50 })) {
    for (const [edit, n] of step) edit(world, n)
    hits.push(await expectSameAsFirst(world))
  }
  expect(hits.filter(Boolean).length).toBeGreaterThan(10)
  expect(hits.filter((isHit) => !isHit).length).toBeGreaterThan(10)
})

test('real documents, joined and with rules, give the same modules from the cache', async () => {
  const names = fs.readdirSync(fixture('generated')).slice(0, 4)
  const apis = Object.fromEntries(names.map((name, at) => [`api${at}`, { openapi: fixture('generated', name) }]))
  const options = { name: 'all', apis, formats: ['mcp'], operations: { 'method:DELETE': { confirm: true } } }
  const [root, cache] = [scratch(), { dir: scratch(), version: '0' }]
  await createSession({ root, options, cache, runtime: () => Buffer.from(''), inMemory: true }).update()
  expect(await expectSameAsFirst({ root, options, cache })).toBe(true)
})

test("a URL's secret is not stored, and a changed document is fetched once", async () => {
  let title = 'One'
  const { url, seen } = await backend(() => ({ json: { openapi: '3.1.0', info: { title, version: '1' }, paths: {} } }))
  const options = { openapi: `${url.replace('//', '//ada:hunter2@')}/api.json?token=hunter3`, formats: ['mcp'] }
  const [root, cache] = [scratch(), { dir: scratch(), version: '0' }]
  const run = async () => (await build(root, options, cache)).isHit
  expect([await run(), await run()]).toEqual([false, true])
  title = 'Two'
  expect([await run(), seen.length]).toEqual([false, 3])
  expect(Object.values(readFiles(cache.dir)).join()).not.toContain('hunter')
})

test('a build that follows a reference with a query is not stored', async () => {
  const world = await openWorld()
  put(world.root, 'api.json', document(1, `${world.remote}?token=hunter2`))
  expect([await expectSameAsFirst(world), await expectSameAsFirst(world)]).toEqual([false, false])
  expect(Object.values(readFiles(world.cache.dir)).join()).not.toContain('hunter')
})

test('a cache that is turned off, read-only or cannot be made stores nothing, and the build goes on', async () => {
  const root = scratch({ 'api.json': document(1), 'order.json': {}, 'optional.json': {} })
  const [options, dir] = [{ openapi: 'api.json', formats: ['mcp'] }, scratch()]
  for (const [more, cache] of [
    [{ cache: false }, { dir }],
    [{}, { dir, isReadOnly: true }],
    [{ cache: 'api.json/cache' }, { dir }],
  ]) {
    expect(await expectSameAsFirst({ root, options: { ...options, ...more }, cache })).toBe(false)
  }
  expect(filesIn(dir)).toEqual([])
})

test('the entries that were used longest ago go, and no other file does', () => {
  const cache = { dir: scratch({ 'notes.txt': 'mine' }), version: '0' }
  for (const name of ['old', 'used']) writeEntry(cache, name, name)
  for (const file of filesIn(cache.dir)) fs.utimesSync(path.join(cache.dir, file), 1, 1)
  readEntry(cache, 'used')
  for (let n = 0; n < 99; n++) writeEntry(cache, `entry${n}`, n)
  expect(['old', 'used', 'entry0'].map((name) => readEntry(cache, name))).toEqual([undefined, 'used', 0])
  expect(readText(cache.dir, 'notes.txt')).toBe('mine')
})

test('a compilation reads the disk and the environment only where that is observed', () => {
  const src = path.join(repoRoot, 'packages/compiler/src')
  const reading = filesIn(src)
    .filter((file) => !/\.test\.ts$|^(cache|config|output|session|watch|emit\/client)\//.test(file))
    .filter((file) => /from 'node:(fs|child_process|https?)|process\.env/.test(readText(src, file)))
  expect(reading.filter((file) => !file.startsWith('load/module'))).toEqual([
    'load/download.ts',
    'load/glob.ts',
    'load/read.ts',
    'mcp/listing.ts',
    'mcp/server.ts',
  ])
})
