// The store in a folder, shared by real processes that race or are killed.
import { once } from 'node:events'
import path from 'node:path'
import { openStore } from '@x-cli/serve/store/open'
import { build } from 'esbuild'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { common } from '../../scripts/bundle.mjs'
import { largePartsApart } from '../../scripts/large-parts.mjs'
import { repoRoot, scratch } from '../support/files.js'

async function buildProgram() {
  const outfile = path.join(scratch(), 'process.mjs')
  const entryPoints = [path.join(repoRoot, 'test/store/process.ts')]
  await build({ ...common, entryPoints, outfile, plugins: [largePartsApart, ...common.plugins] })
  return (args, options) => execa(process.execPath, [outfile, ...args], options)
}

const range = (length, first = 0) => Array.from({ length }, (_, at) => first + at)
const inOrder = (numbers) => numbers.sort((a, b) => a - b)

test('racing processes claim each key once, also in place of an expired one, and lose no line or count', async () => {
  const expired = range(50).map((round) => [`store-v1/claims/${2 * round}.jsonl`, '{"expiresAt":1}\n"old"'])
  const [run, dir] = [await buildProgram(), scratch(Object.fromEntries([...expired, ['store-v1/.swept', '']]))]
  const children = [...'abcd'].map((name) => run([dir, name], { ipc: true }))
  await Promise.all(children.map((child) => once(child, 'message')))
  for (const child of children) child.stdin.end()
  const results = (await Promise.all(children)).map(({ stdout }) => JSON.parse(stdout))
  expect(inOrder(results.flatMap(({ claimed }) => claimed))).toEqual(range(100))
  expect(inOrder(results.flatMap(({ sums }) => sums))).toEqual(range(400, 1))
  const lengths = (await openStore(dir).read('runs/shared')).map((line) => line.length)
  expect(lengths).toEqual([6, ...Array(400).fill(9002)])
})

test('a process that is killed before any file operation leaves whole entries, and the next goes on', async () => {
  const run = await buildProgram()
  let step = 0
  for (let isKilled = true; isKilled; ) {
    const dir = scratch()
    isKilled = (await run([dir, 'killed', String(++step)], { input: '', reject: false })).signal === 'SIGKILL'
    const store = openStore(dir)
    const claim = await store.read('claims/0')
    expect([[], ['killed']]).toContainEqual(claim)
    expect(await store.create('claims/0', 'next', 60_000)).toBe(claim.length === 0)
    expect(await store.count('writes/me', 1, 60_000)).toBe(isKilled ? 1 : 2)
  }
  expect(step).toBeGreaterThan(15)
})
