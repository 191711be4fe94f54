// A skill's scripts/ folder, whose runtime keeps its bytecode in the user's state folder.
import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { emit } from '../support/commands.js'
import { filesIn, fixture, readText, scratch } from '../support/files.js'

const ENTRY = 'scripts/x-cli-serve.mjs'
const RUNTIME = 'scripts/x-cli-runtime.mjs'
/** In version 0.2.0, which had neither scripts nor login. */
const RELEASED_BYTES = 2_138_274

/** The files that a call needs, and nothing else. */
async function copiedAlone(change = (text) => text) {
  const built = await emit(fixture('petstore/openapi.yaml'), '--format', 'mcp')
  const skill = scratch({
    '.x-cli/ir.json': readText(built, '.x-cli/ir.json'),
    [ENTRY]: change(readText(built, ENTRY)),
    [RUNTIME]: change(readText(built, RUNTIME)),
  })
  const { url } = await backend(() => ({ json: ['完成'] }))
  const home = scratch()
  const api = (words, options) =>
    execa(process.execPath, [path.join(skill, ENTRY), 'api', ...words, '--base-url', url], {
      env: { X_CLI_HOME: home },
      reject: false,
      ...options,
    })
  const folder = path.join(home, 'code-cache')
  const caches = () => filesIn(folder).map((name) => path.join(folder, name))
  return { skill, folder, caches, api, call: (options) => api(['call', 'getPets'], options) }
}

const DONE = { exitCode: 0, stdout: '["完成"]', stderr: '' }

test('it makes calls without the sandbox, and names a file that it lacks', async () => {
  const { skill, api, call } = await copiedAlone()
  expect(await call()).toMatchObject(DONE)
  expect((await api(['run'], { input: 'return 1' })).stderr).toContain('x-cli-sandbox.mjs')
  expect(filesIn(skill)).toHaveLength(3)
  fs.rmSync(path.join(skill, RUNTIME))
  expect(await call()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('x-cli-runtime.mjs is missing') })
})

test('it runs after Git gave it CRLF, or an editor a byte order mark', async () => {
  const { call } = await copiedAlone((text) => `\ufeff${text.replaceAll('\n', '\r\n')}`)
  expect(await call()).toMatchObject(DONE)
})

test('the first call leaves bytecode that the next accepts, and clears away what is old', async () => {
  const { folder, caches, call } = await copiedAlone()
  fs.mkdirSync(folder, { mode: 0o700 })
  fs.writeFileSync(path.join(folder, 'old.cache'), '')
  fs.utimesSync(path.join(folder, 'old.cache'), 0, 0)
  await call()
  expect(caches()).toEqual([expect.stringContaining('-call-')])
  const { ino } = fs.statSync(caches()[0])
  expect(await call()).toMatchObject(DONE)
  expect(fs.statSync(caches()[0]).ino).toBe(ino)

  fs.truncateSync(caches()[0], 1000)
  expect(await call()).toMatchObject(DONE)
})

test('an upgraded runtime of the same length does not run the old bytecode', async () => {
  const { skill, call } = await copiedAlone()
  await call()
  const ending = 'process.exit(7)})'
  const { length } = readText(skill, RUNTIME)
  fs.writeFileSync(path.join(skill, RUNTIME), '(function(){'.padEnd(length - ending.length) + ending)
  expect((await call()).exitCode).toBe(7)
})

test('it runs without a state folder', async () => {
  const { skill, call } = await copiedAlone()
  expect(await call({ env: { X_CLI_HOME: path.join(skill, RUNTIME, 'below-a-file') } })).toMatchObject(DONE)
})

test.skipIf(process.platform === 'win32')('a folder that others can write holds no bytecode', async () => {
  const { folder, caches, call } = await copiedAlone()
  fs.mkdirSync(folder)
  fs.chmodSync(folder, 0o777)
  expect(await call()).toMatchObject(DONE)
  expect(caches()).toEqual([])
})

test('it is no larger than the released one, and a skill carries no source map', async () => {
  const skill = await emit(fixture('petstore/openapi.yaml'), '--format', 'anthropic')
  expect(fs.statSync(path.join(skill, RUNTIME)).size).toBeLessThanOrEqual(RELEASED_BYTES)
  expect(fs.statSync(path.join(skill, 'scripts/x-cli-sandbox.mjs')).size).toBeLessThan(900_000)
  expect(fs.statSync(path.join(skill, 'scripts/install.mjs')).size).toBeLessThan(500_000)
  // The released Dockerfile copies scripts/x-cli-*.mjs.
  expect(filesIn(path.join(skill, 'scripts')).filter((name) => !/^x-cli-.*\.mjs$/.test(name))).toEqual([
    'api.mjs',
    'install.mjs',
  ])
  const hasMap = (file) => file.endsWith('.map') || /^\/\/# sourceMappingURL=/m.test(readText(skill, file))
  expect(filesIn(skill).filter(hasMap)).toEqual([])
})

test('a call reads ir.json as built and as a formatter leaves it, and says when it is damaged', async () => {
  const { skill, call } = await copiedAlone()
  const built = readText(skill, '.x-cli/ir.json')
  const callWith = (text) => {
    fs.writeFileSync(path.join(skill, '.x-cli/ir.json'), text)
    return call()
  }
  expect(await callWith(JSON.stringify(JSON.parse(built), null, 2))).toMatchObject(DONE)
  for (const damaged of [built.slice(0, -100), built.replaceAll('"params":[', '"params":[[')]) {
    expect(await callWith(damaged)).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('ir.json is damaged'),
    })
  }
})
