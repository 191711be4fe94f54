// The plugin in one real bundler. test/e2e has them all.
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { BUNDLERS, bundle, petstore, project, runNode, textOf } from '../support/bundlers.js'
import { writeFiles } from '../support/files.js'

const options = { name: 'pets', openapi: 'openapi.yaml', workflows: 'flows/*.yaml', client: 'api' }

test('every entry can be required', async () => {
  const script = `console.log(${JSON.stringify(Object.keys(BUNDLERS))}.filter((name) => typeof require('unplugin-x-cli/' + name) !== 'function'))`
  expect((await runNode(['--input-type=commonjs', '-e', script], project()).ended).stdout).toBe('[]')
})

test('two instances share an output folder, and each resolves its own client', async () => {
  const root = project({
    'cats.yaml': petstore.replaceAll('/pets', '/cats'),
    'main.js': "export { getPets } from '#x-cli/pets'\nexport { getCats } from '#x-cli/cats'",
  })
  const instances = [options, { name: 'cats', openapi: 'cats.yaml' }]
  expect(await bundle(root, 'rollup', instances).ended).toMatchObject({ exitCode: 0 })
  expect(fs.readdirSync(path.join(root, 'dist/skills/mcp'))).toEqual(['cats', 'pets'])
  expect(textOf(root, 'dist/main.js')).toContain('export { getCats, getPets }')

  writeFiles(root, { 'main.js': "export * from '#x-cli/cast'" })
  expect((await bundle(root, 'rollup', instances).ended).all).toContain(
    '#x-cli/cast names no skill. Did you mean "cats"?',
  )
})
