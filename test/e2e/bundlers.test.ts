import fs from 'node:fs'
import path from 'node:path'
import { upgradeIr } from '@x-cli/ir'
import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { BUNDLERS, bundle, petstore, project, runNode, saveByRename, textOf } from '../support/bundlers.js'
import { filesIn, writeFiles } from '../support/files.js'

const options = { name: 'pets', openapi: 'openapi.yaml', workflows: 'flows/*.yaml', client: 'api' }
const importsClient = { 'main.js': "export { createClient } from '#x-cli/pets'" }
const freshFlow = 'name: fresh_flow\nsteps: [{ name: a, endpoint: pet__get__pets }]'

const savingUntil = (root, document, bundled) => () => {
  if (textOf(root, 'dist/main.js').includes(bundled)) return true
  saveByRename(root, 'openapi.yaml', document)
  return false
}

describe.each(Object.keys(BUNDLERS))('%s', (bundler) => {
  test('builds four formats and a working client, and a bad document fails the build and keeps them', async () => {
    const root = project(importsClient)
    const { exitCode, all } = await bundle(root, bundler, options).ended
    expect(exitCode).toBe(0)
    expect(all).not.toMatch(/warn/i)
    const built = filesIn(path.join(root, 'dist/skills'))
    expect(built).toEqual(
      expect.arrayContaining([
        'markdown/pets/endpoints/pet__get__pets.md',
        'anthropic/pets/SKILL.md',
        'openai/pets/functions.json',
        'mcp/pets/scripts/x-cli-serve.mjs',
      ]),
    )

    const { url, seen } = await backend()
    const call = `const { createClient } = await import('./dist/main.js')
      await createClient({ baseUrl: '${url}' }).getPetsByPetId({ petId: 'p 7' })
      const answer = async (url) => Response.json(url.includes('?') ? [2] : [1], { headers: { link: url.includes('?') ? '' : '<?cursor=c>; rel="next"' } })
      console.log(String(await createClient({ fetch: answer }).getPets.all()))`
    const { stdout } = await execa(process.execPath, ['--input-type=module', '-e', call], { cwd: root })
    expect(stdout).toBe('1,2')
    expect(seen.map((request) => request.url)).toEqual(['/pets/p%207'])

    writeFiles(root, { 'openapi.yaml': 'openapi: [' })
    const failed = await bundle(root, bundler, options).ended
    expect(failed.exitCode).toBe(1)
    expect(failed.all).toMatch(/openapi\.yaml:\d+:\d+/)
    expect(filesIn(path.join(root, 'dist/skills'))).toEqual(built)
  })

  test('gives the IR as #x-cli/<name>/skill, and follows the document and new workflows', async () => {
    const root = project({ 'main.js': "export { default } from '#x-cli/pets/skill'" })
    const { output } = bundle(root, bundler, options, { watch: true })
    await expect.poll(output).toContain('bundled')
    await expect.poll(() => textOf(root, 'dist/skills/mcp/pets/.x-cli/ir.json')).not.toBe('')
    const print = "process.stdout.write(JSON.stringify((await import('./dist/main.js')).default))"
    const run = () => execa(process.execPath, ['--input-type=module', '-e', print], { cwd: root })
    const stored = upgradeIr(JSON.parse(textOf(root, 'dist/skills/mcp/pets/.x-cli/ir.json')))
    // Rspack builds again for sources as young as these, and `clean` removes the bundle meanwhile.
    await expect.poll(async () => JSON.parse((await run()).stdout)).toEqual(stored)

    const edited = petstore.replace('List pets', 'Roll call')
    await expect.poll(savingUntil(root, edited, 'Roll call'), { interval: 500 }).toBe(true)
    writeFiles(root, { 'flows/new.yaml': freshFlow })
    await expect.poll(() => textOf(root, 'dist/main.js')).toContain('fresh_flow')
  })

  test('watches: recovers from a bad start, follows edits, new files and removals, and outlives a bad edit', async () => {
    const root = project({ ...importsClient, 'openapi.yaml': 'openapi: [' })
    const { output, stop, ended } = bundle(root, bundler, options, { watch: true })
    const tools = () => textOf(root, 'dist/skills/mcp/pets/mcp-tools.json')
    await expect.poll(output).toMatch(/openapi\.yaml:\d+.*bundled/s)

    // A bundler reports a failure before its own watcher is ready, so it may miss the first save.
    await expect.poll(savingUntil(root, petstore, 'getOrdersByOrderId'), { interval: 500 }).toBe(true)
    await expect.poll(tools).toContain('List pets')

    saveByRename(root, 'openapi.yaml', petstore.replaceAll('/orders/', '/parcels/'))
    await expect.poll(tools).toContain('parcels')
    await expect.poll(() => textOf(root, 'dist/main.js')).toContain('getParcelsByOrderId')
    await expect
      .poll(() => textOf(root, 'dist/skills/markdown/pets/endpoints/Supply Orders__get__orders_orderId.md'))
      .toBe('')

    writeFiles(root, { 'flows/new.yaml': freshFlow })
    await expect.poll(tools).toContain('fresh_flow')

    writeFiles(root, { 'flows/new.yaml': freshFlow.replace('pet__get__pets', 'nowhere') })
    await expect.poll(output).toMatch(/new\.yaml:2/)
    await expect.poll(tools).toContain('fresh_flow')

    fs.rmSync(path.join(root, 'flows/new.yaml'))
    await expect.poll(tools).toMatch(/^(?!.*fresh_flow).*parcels/s)

    stop()
    expect(await ended).toMatchObject({ exitCode: 0 })
  })
})

test.each(['webpack', 'rspack'])('%s cleans around the skills while it watches', async (bundler) => {
  const root = project({ ...importsClient, 'dist/old.js': '' })
  bundle(root, bundler, options, { watch: true })
  await expect.poll(() => textOf(root, 'dist/skills/mcp/pets/mcp-tools.json')).toContain('List pets')
  writeFiles(root, { 'dist/skills/mcp/pets/mine.txt': 'kept' })
  const edited = petstore.replaceAll('/orders/', '/parcels/')
  await expect.poll(savingUntil(root, edited, 'getParcelsByOrderId'), { interval: 500 }).toBe(true)
  expect([textOf(root, 'dist/skills/mcp/pets/mine.txt'), fs.existsSync(`${root}/dist/old.js`)]).toEqual(['kept', false])
})

test('esbuild, which is watched only once it has built, still follows a save made during a run', async () => {
  const root = project({
    'summary.js': "export const summary = 'Early'",
    'api.js': `import fs from 'node:fs'
      import { summary } from './summary.js'
      if (summary === 'Early') fs.writeFileSync('summary.js', "export const summary = 'Saved meanwhile'")
      export default { openapi: '3.1.0', info: { title: 'pets', version: '1' }, paths: { '/pets': { get: { summary } } } }`,
  })
  bundle(root, 'esbuild', { openapi: 'api.js' }, { watch: true })
  await expect.poll(() => textOf(root, 'dist/skills/mcp/pets/mcp-tools.json')).toContain('Saved meanwhile')
})

test('under esbuild, a later plugin still resolves and loads the entry', async () => {
  const root = project()
  const later = `plugins.push({ name: 'later', setup(build) {
    build.onResolve({ filter: /main/ }, () => ({ path: 'main.js', namespace: 'later' }))
    build.onLoad({ filter: /main/, namespace: 'later' }, () => ({ contents: 'console.log("replaced")' }))
  } })`
  await bundle(root, 'esbuild', options, { script: later + BUNDLERS.esbuild }).ended
  expect(textOf(root, 'dist/main.js')).toContain('replaced')
})

test('a CommonJS config can require the plugin, and a misspelt option is an error', async () => {
  const script = "require('webpack')({ plugins: [require('unplugin-x-cli/webpack')({ openAPI: 'openapi.yaml' })] })"
  const { exitCode, stderr } = await runNode(['--input-type=commonjs', '-e', script], project()).ended
  expect(exitCode).toBe(1)
  expect(stderr).toContain('Unknown option "openAPI". Did you mean "openapi"?')
})
