import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createMemoryStore } from '../../packages/runtime/src/store/memory.js'
import { openStore } from '../../packages/x-cli-serve/src/store/open.js'
import { scratch } from '../support/files.js'
import { testStore } from './conformance.js'

const HOUR = 3_600_000

describe('in memory', () => {
  testStore(() => Array(2).fill(createMemoryStore()))

  test('the oldest entries make room, and counters stay', async () => {
    const store = createMemoryStore(10)
    await store.count('writes/me', 3, HOUR)
    for (const name of 'abc') await store.create(`runs/${name}`, '12345', HOUR)
    expect([await store.list('runs'), await store.count('writes/me', 0, HOUR)]).toEqual([['runs/b', 'runs/c'], 3])
  })
})

describe('in a folder', () => {
  const filesIn = (dir) => fs.readdirSync(dir, { recursive: true }).map((name) => path.join(dir, name))

  testStore(() => {
    const dir = scratch()
    return [openStore(dir), openStore(dir)]
  })

  test.skipIf(process.platform === 'win32')('nothing is made until a write, and then only for the owner', async () => {
    const dir = scratch()
    const store = openStore(dir)
    await Promise.all([store.read('runs/a'), store.list('runs'), store.count('writes/a', 0, HOUR)])
    expect(filesIn(dir)).toEqual([])
    await store.create('runs/me/a', 'private', HOUR)
    expect(new Set(filesIn(dir).map((file) => fs.statSync(file).mode & 0o077))).toEqual(new Set([0]))
  })

  test.each([1, 5])('a counter starts again where another process has put %i in a new file', async (additions) => {
    const dir = scratch()
    const [store, other] = [openStore(dir), openStore(dir)]
    const count = (amount, from = store) => from.count('writes/me', amount, HOUR)
    expect([await count(1), await count(2, other), await count(0), await count(4)]).toEqual([1, 3, 3, 7])
    fs.rmSync(path.join(dir, 'store-v1/writes/me.jsonl'))
    for (let made = 0; made < additions; made++) await count(1, other)
    expect([await count(0), await count(1)]).toEqual([additions, additions + 1])
  })

  test('a line that is cut at any byte is ignored, and spoils no later one', async () => {
    const dir = scratch()
    const [store, file] = [openStore(dir), path.join(dir, 'store-v1/runs/a.jsonl')]
    await store.create('runs/a', 'first', HOUR)
    const start = fs.statSync(file).size
    await store.append('runs/a', '{"雪":"\\""}')
    const whole = fs.readFileSync(file)
    for (let size = start; size < whole.length; size++) {
      fs.writeFileSync(file, whole.subarray(0, size))
      await store.append('runs/a', 'next')
      expect(await store.read('runs/a')).toEqual(['first', 'next'])
    }
  })

  test("expired entries and drafts are swept, and the user's own files stay", async () => {
    const dir = scratch()
    const store = openStore(dir)
    await store.create('plans/old', '', HOUR)
    await store.create('runs/kept', '', 9 * HOUR)
    for (const name of ['mine.jsonl', 'store-v1/left.draft']) fs.writeFileSync(path.join(dir, name), '')
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 2 * HOUR)
    onTestFinished(() => clock.mockRestore())
    await store.create('runs/new', '', HOUR)
    const names = filesIn(dir).map((file) => path.basename(file))
    expect(names.filter((name) => /\.(jsonl|draft)$/.test(name)).sort()).toEqual([
      'kept.jsonl',
      'mine.jsonl',
      'new.jsonl',
    ])
  })

  test('a fault is reported with its cause, and the store works once it is gone', async () => {
    const file = path.join(scratch(), 'file')
    fs.writeFileSync(file, '')
    const store = openStore(file)
    const fault = { code: 'STORE_UNAVAILABLE', message: expect.stringContaining(file) }
    await expect(store.create('runs/a', '', HOUR)).rejects.toMatchObject(fault)
    fs.rmSync(file)
    expect(await store.create('runs/a', '', HOUR)).toBe(true)
    await expect(store.read('runs/../../a')).rejects.toMatchObject({ code: 'INVALID_ARGUMENTS' })
  })
})

test('where the state folder cannot be made, the default store lies in the temporary folder', async () => {
  const [home, temporary] = [path.join(scratch({ file: '' }), 'file'), scratch()]
  onTestFinished(() => void vi.unstubAllEnvs())
  const env = {
    X_CLI_HOME: '',
    XDG_STATE_HOME: home,
    HOME: home,
    LOCALAPPDATA: home,
    TMPDIR: temporary,
    TEMP: temporary,
  }
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value)
  await openStore().create('runs/a', 'kept', HOUR)
  expect([await openStore().read('runs/a'), fs.readdirSync(temporary).length]).toEqual([['kept'], 1])
  vi.stubEnv('X_CLI_HOME', home)
  await expect(openStore().create('runs/a', '', HOUR)).rejects.toMatchObject({ code: 'STORE_UNAVAILABLE' })
})
