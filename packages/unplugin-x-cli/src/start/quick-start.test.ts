import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { expect, test } from 'vitest'
import { xBin } from '../../../../test/support/commands.js'
import { fixture, scratch } from '../../../../test/support/files.js'

/** A copy of what `x parse` runs, which has no cache yet. */
function installed() {
  const copy = (file) => [file, fs.readFileSync(path.join(xBin, '../..', file))]
  const dir = scratch(Object.fromEntries(['bin/x.cjs', 'dist/quick-start.cjs', 'dist/build-commands.cjs'].map(copy)))
  const dist = path.join(dir, 'dist')
  fs.cpSync(path.join(xBin, '../../dist/libraries'), path.join(dist, 'libraries'), { recursive: true })
  return {
    script: path.join(dist, 'build-commands.cjs'),
    parse: (file) => execa(process.execPath, [path.join(dir, 'bin/x.cjs'), 'parse', file], { reject: false }),
    caches: () => fs.readdirSync(dist).flatMap((name) => (name.includes('.cache') ? [path.join(dist, name)] : [])),
  }
}

const petstore = fixture('petstore', 'openapi.yaml')

test('the first good run leaves a code cache, which later runs accept', async () => {
  const { parse, caches } = installed()
  expect((await parse('missing.yaml')).exitCode).toBe(1)
  expect(caches()).toEqual([])
  const first = await parse(petstore)
  expect(caches()).toHaveLength(1)
  const { ino } = fs.statSync(caches()[0])
  expect(await parse(petstore)).toMatchObject({ exitCode: 0, stdout: first.stdout, stderr: '' })
  expect(fs.statSync(caches()[0]).ino).toBe(ino)
})

test('a cache that is cut short is replaced, and one that cannot be written is done without', async () => {
  const { parse, caches } = installed()
  const { stdout } = await parse(petstore)
  const [cache] = caches()
  fs.truncateSync(cache, 1000)
  expect(await parse(petstore)).toMatchObject({ exitCode: 0, stdout })
  expect(fs.statSync(cache).size).toBeGreaterThan(1000)

  fs.rmSync(cache)
  fs.mkdirSync(cache)
  expect(await parse(petstore)).toMatchObject({ exitCode: 0, stdout, stderr: '' })
  expect(caches()).toEqual([cache])
})

test('an upgraded script of the same length does not run the old bytecode', async () => {
  const { parse, script } = installed()
  expect((await parse(petstore)).exitCode).toBe(0)
  const ending = 'process.exit(7)})'
  const { length } = fs.readFileSync(script, 'utf8')
  fs.writeFileSync(script, '(function(){'.padEnd(length - ending.length) + ending)
  expect((await parse(petstore)).exitCode).toBe(7)
})
