// What the two packages hold beside their code: licences and source maps.
import path from 'node:path'
import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { filesIn, readJson, readText, repoRoot } from '../support/files.js'
import { PACKAGES } from '../support/packed.js'

const distOf = (name) => path.join(repoRoot, 'packages', name, 'dist')
const IN_RUNTIME = ['@cfworker/json-schema, inside @modelcontextprotocol/server', 'Nathan Rajlich']
const IN_SANDBOX = ['quickjs-ng, inside quickjs-wasi', 'wasi-libc, inside quickjs-wasi', 'Fabrice Bellard', 'sucrase ']
const missingFrom = (text, phrases) => phrases.filter((phrase) => !text.includes(phrase))

describe.each(PACKAGES)('%s', (name) => {
  const dist = distOf(name)
  const notices = readText(dist, 'THIRD-PARTY.txt')
  const libraries = [...notices.matchAll(/^(\S+) \d+\.\d+\.\d+\S* \(.+\)$/gm)].map(([, library]) => library)
  const sources = filesIn(dist)
    .filter((file) => file.endsWith('.map'))
    .flatMap((file) => readJson(dist, file).sources)

  test('THIRD-PARTY.txt names each library that a source map shows, and what is compiled or bundled into them', () => {
    const mapped = new Set(sources.flatMap((source) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(source)?.[1] ?? []))
    // A private part of the MCP SDK's own packages.
    mapped.delete('@modelcontextprotocol/core-internal')
    // The SDK has bundled it, and IN_RUNTIME names it so.
    mapped.delete('@cfworker/json-schema')
    expect(mapped).toContain('fastest-levenshtein')
    expect([...mapped].filter((library) => !libraries.includes(library))).toEqual([])
    expect(missingFrom(notices, [...IN_RUNTIME, ...IN_SANDBOX])).toEqual([])
    expect(notices.match(/.*\n\nNo licence text was found/g), 'add its text to scripts/licences/').toBeNull()
  })

  test('the files that skills carry hold their own notices', () => {
    expect(missingFrom(readText(dist, 'x-cli-runtime.mjs'), IN_RUNTIME)).toEqual([])
    expect(missingFrom(readText(dist, 'x-cli-sandbox.mjs'), IN_SANDBOX)).toEqual([])
  })

  test('each library is bundled in one version', () => {
    expect(libraries.filter((library, at) => libraries.indexOf(library) !== at)).toEqual([])
  })

  test('no file tells where it was built', () => {
    expect(sources.filter((source) => path.isAbsolute(source))).toEqual([])
    expect(filesIn(dist).filter((file) => readText(dist, file).includes(repoRoot))).toEqual([])
  })
})

test('with source maps on, a stack trace names the source file', async () => {
  const program = "(await import('x-cli-serve/runtime')).createRuntime({ skill: {} })"
  const flags = ['--enable-source-maps', '--input-type=module', '-e', program]
  const { stderr } = await execa(process.execPath, flags, {
    cwd: path.join(distOf('x-cli-serve'), '..'),
    reject: false,
  })
  expect(stderr).toMatch(/at irFrom \(.*read-ir\.ts:\d+/)
})

test.each(PACKAGES)('the root, which an install from a git URL gets, exports all that %s does', (name) => {
  const listExports = (...folder) => Object.keys(readJson(repoRoot, ...folder, 'package.json').exports)
  expect(listExports()).toEqual(expect.arrayContaining(listExports('packages', name)))
})
