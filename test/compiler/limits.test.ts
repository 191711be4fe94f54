// What the built commands refuse as too large or too deep.
import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { documentWith } from '../support/compile.js'
import { scratch } from '../support/files.js'
import { expectRefusal, refusalIn, times } from '../support/limits.js'

const onePath = documentWith({ '/a': { get: {} } })

describe('a build refuses', () => {
  test('a file that is too large, unread', async () => {
    const dir = scratch({ 'api.json': '' })
    fs.truncateSync(path.join(dir, 'api.json'), 201 * 2 ** 20)
    expect(await refusalIn(dir, 'api.json')).toContain('larger than the limit of 200 MiB. [too-large]')
  })

  const aliases = times(30, (at) => `a${at + 1}: &a${at + 1} [${times(9, () => `*a${at}`)}]`)
  const merges = times(40, (at) => `a${at + 1}: &a${at + 1} {<<: *a${at}, k${at}: [*a${at}, *a${at}]}`)
  test.each([
    ['deep JSON', 'api.json', `${'['.repeat(100_000)}${']'.repeat(100_000)}`, /200 levels.*\[too-deep]/],
    ['deep JSON with a comment', 'api.json', `//\n${'['.repeat(100_000)}`, /nested too deeply/],
    ['deep YAML', 'api.yaml', `a: ${'['.repeat(100_000)}${']'.repeat(100_000)}`, /200 levels.*\[too-deep]/],
    ['an alias that holds itself', 'api.yaml', 'a: &a [*a]', /alias holds itself.*\[too-deep]/],
    ['aliases that multiply', 'api.yaml', ['a0: &a0 x', ...aliases].join('\n'), /10,000,000.*\[alias-expansion]/],
    ['merges that multiply', 'api.yaml', ['a0: &a0 {}', ...merges].join('\n'), /\[alias-expansion]/],
    ['a long path', 'api.json', documentWith({ ['/a/{b}'.repeat(3000)]: { get: {} } }), /4,096.*\[too-large]/],
  ])('%s', (_, file, content, message) => expectRefusal(file, content, message))

  test('a workflow of too many steps', async () => {
    const steps = times(5001, (at) => ({ name: `s${at}`, endpoint: 'a__get__a' }))
    const dir = scratch({ 'api.json': onePath, 'flow.json': { name: 'long', steps } })
    expect(await refusalIn(dir, 'api.json', '--workflow', 'flow.json')).toContain('at most 5000 steps')
  })
})
