import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { buildSync } from 'esbuild'
import { execa } from 'execa'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { filesIn, readText, repoRoot, scratch } from '../support/files.js'

const bundleDir = fs.mkdtempSync(path.join(os.tmpdir(), 'x-cli-test-'))
const script = path.join(bundleDir, 'build.mjs')
beforeAll(() => {
  const entryPoints = [path.join(repoRoot, 'test/support/writer-process.ts')]
  buildSync({ entryPoints, outfile: script, bundle: true, format: 'esm', platform: 'node' })
})
afterAll(() => fs.rmSync(bundleDir, { recursive: true }))

const build = (args, options = {}) => execa(process.execPath, [script, ...args], options)
const filesOf = (edition) => ['.x-cli/ir.json', '.x-cli/manifest.json', 'SKILL.md', 'auth.yaml', `pages/${edition}0.md`]

test('a build killed at any step leaves a whole ir.json, and the next build mends the rest', async () => {
  const dir = scratch({ 'auth.yaml': 'secret' })
  await build([dir, 'a'])
  const editionsServed = new Set()
  for (let step = 1; (await build([dir, 'b', String(step)], { reject: false })).signal; step++) {
    const ir = readText(dir, '.x-cli/ir.json')
    expect(ir).toBe(ir[0].repeat(100_000))
    if (ir[0] === 'b') expect([readText(dir, 'SKILL.md'), readText(dir, 'pages/b0.md')]).toEqual(['b', 'b'])
    editionsServed.add(ir[0])
    await build([dir, 'a'])
    expect(filesIn(dir)).toEqual(filesOf('a'))
    expect(readText(dir, 'SKILL.md')).toBe('a')
  }
  expect([...editionsServed]).toEqual(['a', 'b'])
})

// A limit on file size fails a write halfway, as a full disk does.
test.skipIf(process.platform === 'win32')('a write that fails leaves the last output as it was', async () => {
  const dir = scratch({ 'auth.yaml': 'secret' })
  await build([dir, 'a'])
  const limited = ['-c', 'ulimit -f 16; exec "$@"', 'sh', process.execPath, script, dir, 'b']
  const { stderr } = await execa('sh', limited, { reject: false })
  expect(stderr).toContain(`Cannot write to ${dir}: EFBIG`)
  expect(filesIn(dir)).toEqual(filesOf('a'))
  expect([readText(dir, 'SKILL.md'), readText(dir, '.x-cli/ir.json')]).toEqual(['a', 'a'.repeat(100_000)])
})

test('builds at once leave the whole output of one of them', async () => {
  const dir = scratch()
  await Promise.all([...'abcd'].map((edition) => build([dir, edition], { env: { PAGES: '300' } })))
  const winner = readText(dir, 'SKILL.md')
  const generated = filesIn(dir).filter((file) => file !== '.x-cli/manifest.json')
  expect(generated).toHaveLength(302)
  expect(generated.filter((file) => readText(dir, file)[0] !== winner)).toEqual([])
})

test.skipIf(process.platform === 'win32')('a build that changes nothing needs no room on the disk', async () => {
  const dir = scratch({ 'auth.yaml': 'secret' })
  await build([dir, 'a'])
  const onFullDisk = (edition) =>
    execa('sh', ['-c', 'ulimit -f 0; exec "$@"', 'sh', process.execPath, script, dir, edition], { reject: false })
  expect((await onFullDisk('a')).exitCode).toBe(0)
  expect((await onFullDisk('b')).stderr).toContain(`Cannot write to ${dir}: EFBIG`)
  expect(filesIn(dir)).toEqual(filesOf('a'))
})

test('a build waits for one that has held the lock for minutes, until that ends', async () => {
  const dir = scratch({ '.x-cli/lock': `${process.pid} 0 ${os.hostname()}` })
  const lock = path.join(dir, '.x-cli/lock')
  const twoMinutesAgo = new Date(Date.now() - 120_000)
  fs.utimesSync(lock, twoMinutesAgo, twoMinutesAgo)
  const waiting = build([dir, 'a'])
  // One that starts later, elsewhere, shows that the first had time enough.
  for (const _ of ['once', 'again']) await build([scratch(), 'a'])
  expect(filesIn(dir)).toEqual(['.x-cli/lock'])
  fs.rmSync(lock)
  await waiting
  expect(readText(dir, 'SKILL.md')).toBe('a')
})
