// Imports go one way, as docs/architecture.md shows. Biome refuses Node's API in the portable packages.
import fs from 'node:fs'
import path from 'node:path'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'

const packages = path.join(import.meta.dirname, '../packages')
const { paths: entries } = JSON.parse(fs.readFileSync(path.join(packages, '../tsconfig.json'), 'utf8')).compilerOptions

/** A part may import only those of earlier rows. */
const PACKAGES = [['util'], ['ir'], ['wire'], ['system'], ['compiler', 'runtime'], ['x-cli-serve'], ['unplugin-x-cli']]
const COMPILER = [
  ['access-options.ts'],
  ['output-file.ts', 'rule-options.ts', 'problems'],
  ['emitter.ts'],
  ['options.ts'],
  ['load', 'names', 'output'],
  ['toolset.ts'],
  ['redocly'],
  ['report', 'openapi', 'watch'],
  ['authored'],
  ['config', 'rules', 'workflow', 'cli-spec', 'graphql', 'mcp', 'jobs'],
  ['sources.ts'],
  ['apis', 'link', 'lint'],
  ['compile.ts'],
  ['emit', 'diff'],
  ['pack', 'cache'],
  ['session'],
  ['building.ts'],
  ['index.ts'],
]
const RUNTIME = [
  ['core'],
  ['routing', 'net', 'validate', 'reply', 'store'],
  ['discovery'],
  ['auth'],
  ['execute'],
  ['changes'],
  ['pipeline'],
  ['views'],
  ['doors'],
]

const imports = globSync('*/src/**/*.{ts,tsx}', { cwd: packages, ignore: '**/*.test.ts' }).flatMap((file) => {
  const text = fs.readFileSync(path.join(packages, file), 'utf8')
  const statements = text.matchAll(/(?:^(?:import|export) (type )?[^'=]*? from |import\()'((?:\.|@x-cli\/)[^'?]+)'/gm)
  return [...statements].map(([, isType, specifier]) => {
    const entry = entries[specifier]?.[0].replace('./packages/', '')
    const target = specifier.startsWith('.') ? path.posix.join(path.posix.dirname(file), specifier) : entry
    return { file, specifier, isType, from: file.split('/'), to: target?.split('/') }
  })
})

const rowOf = (rows, name) => rows.findIndex((row) => row.includes(name))
const goesDown = (rows, from, to) => from === to || (rowOf(rows, to) >= 0 && rowOf(rows, to) < rowOf(rows, from))
const named = (list) => list.map(({ file, specifier }) => `${file} imports ${specifier}`)

test('a package is imported only through its entries', () => {
  expect(imports.length).toBeGreaterThan(1000)
  const reachesIn = ({ specifier, from, to }) => !to || (specifier.startsWith('.') && from[0] !== to[0])
  expect(named(imports.filter(reachesIn))).toEqual([])
})

test('a package imports only those below it', () => {
  expect(named(imports.filter(({ from, to }) => to && !goesDown(PACKAGES, from[0], to[0])))).toEqual([])
})

test('a folder of the compiler imports only those below it', () => {
  const inside = imports.filter(({ from, to }) => from[0] === 'compiler' && to?.[0] === 'compiler')
  expect(inside.length).toBeGreaterThan(500)
  const goesUp = ({ from, to }) => !goesDown(COMPILER, from[2], to[2].replace(/\.js$/, '.ts'))
  expect(named(inside.filter(goesUp))).toEqual([])
})

test('a folder of the runtime imports only those below it', () => {
  const inside = imports.filter(({ from, to }) => from[0] === 'runtime' && to?.[0] === 'runtime' && from.length > 3)
  expect(inside.length).toBeGreaterThan(100)
  expect(named(inside.filter(({ from, to }) => !goesDown(RUNTIME, from[2], to[2])))).toEqual([])
})

test('no file imports itself, by any way round', () => {
  const targets = new Map()
  for (const { file, to, isType } of imports) {
    if (to && !isType) targets.set(file, [...(targets.get(file) ?? []), to.join('/').replace(/\.js$/, '.ts')])
  }
  const [cycles, done] = [[], new Set()]
  const visit = (file, way) => {
    if (way.includes(file)) cycles.push([...way.slice(way.indexOf(file)), file].join(' > '))
    else if (!done.has(file)) for (const target of targets.get(file) ?? []) visit(target, [...way, file])
    done.add(file)
  }
  for (const file of targets.keys()) visit(file, [])
  expect(done.size).toBeGreaterThan(300)
  expect(cycles).toEqual([])
})
