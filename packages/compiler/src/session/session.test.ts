import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { petstore, saveByRename, textOf } from '../../../../test/support/bundlers.js'
import { documentWith } from '../../../../test/support/compile.js'
import { filesIn, scratch, writeFiles } from '../../../../test/support/files.js'
import { createSession } from './session.js'
import { summarize } from './summary.js'

const flow = (name) => `name: ${name}\nsteps: [{ name: a, endpoint: pet__get__pets }]`

function open(root, options) {
  const compiled = []
  const progress = (message) => message.startsWith('Compiling') && compiled.push(message)
  const session = createSession({ root, options: { formats: ['openai'], outDir: 'out', ...options }, progress })
  onTestFinished(() => session.close())
  return { session, compiled, tools: (name = 'pets') => textOf(root, `out/openai/${name}/functions.json`) }
}

async function watching(files, options = {}) {
  const root = scratch({ 'openapi.yaml': petstore, ...files })
  const opened = open(root, { name: 'pets', openapi: 'openapi.yaml', ...options })
  opened.session.watch()
  await opened.session.update()
  return { root, ...opened }
}

test('the summary of a lone client says nothing of serving', async () => {
  const root = scratch({ 'a.json': documentWith({ '/pets/search': { post: {} } }) })
  const { session } = open(root, { name: 'pets', openapi: 'a.json', formats: [], client: 'api' })
  expect(summarize(await session.update(), root)).toEqual(['pets: 1 operation -> api'])
})

describe('updating', () => {
  test('compiles only the skill whose source changed, and restores deleted output without compiling', async () => {
    const root = scratch({ 'a.yaml': petstore, 'b.yaml': petstore })
    const { session, compiled, tools } = open(root, {
      skills: ['a', 'b'].map((name) => ({ name, openapi: `${name}.yaml` })),
    })
    await session.update()
    expect((await session.update()).changes).toEqual({ written: 0, removed: 0, backups: [] })
    fs.rmSync(path.join(root, 'out'), { recursive: true })
    writeFiles(root, { 'b.yaml': petstore.replace('List pets', 'Roll call') })
    await session.update()
    expect(compiled).toEqual(['Compiling a', 'Compiling b', 'Compiling b'])
    expect([tools('a'), tools('b')]).toEqual([
      expect.stringContaining('List pets'),
      expect.stringContaining('Roll call'),
    ])
  })

  test("removes a renamed skill's folder, and leaves other projects' skills and the user's files", async () => {
    const root = scratch({ 'a.yaml': petstore, 'b.yaml': petstore })
    await open(root, { openapi: 'a.yaml', name: 'old', formats: ['openai', 'md'] }).session.update()
    await open(root, { openapi: 'b.yaml', name: 'other' }).session.update()
    writeFiles(root, { 'out/openai/old/notes.txt': 'mine' })
    await open(root, { openapi: 'a.yaml', name: 'new' }).session.update()
    expect(fs.readdirSync(path.join(root, 'out/openai'))).toEqual(['new', 'old', 'other'])
    expect(filesIn(path.join(root, 'out')).filter((file) => file.includes('/old/'))).toEqual(['openai/old/notes.txt'])
  })

  test('puts back the last good skills that a bundler erased while a bad edit came in', async () => {
    const root = scratch({ 'a.yaml': petstore })
    const { session, tools } = open(root, { name: 'pets', openapi: 'a.yaml' })
    await session.prepare()
    writeFiles(root, { 'a.yaml': 'openapi: [' })
    await session.catchUp()
    expect(await session.complete()).toMatchObject({ ok: false })
    expect(tools()).toContain('List pets')
  })

  test('refuses two skills of one name', async () => {
    const skills = [{ openapi: 'a.yaml' }, { openapi: 'a.yaml', include: 'method:GET' }]
    const state = await open(scratch({ 'a.yaml': petstore }), { skills }).session.update()
    expect(state).toMatchObject({ ok: false, problems: [{ message: expect.stringContaining('"shelter-api"') }] })
  })

  test('reports a folder that cannot be written', async () => {
    const state = await open(scratch({ 'a.yaml': petstore, out: 'a file' }), { openapi: 'a.yaml' }).session.update()
    expect(state).toMatchObject({ ok: false, problems: [{ code: 'write-failed' }] })
  })
})

describe('watching', () => {
  test('makes one run of a burst', async () => {
    const { root, compiled, tools } = await watching()
    for (let edit = 1; edit <= 20; edit++) saveByRename(root, 'openapi.yaml', petstore.replace('List pets', `v${edit}`))
    await expect.poll(tools).toContain('v20')
    expect(compiled).toHaveLength(2)
  })

  test('follows a referenced file from before it exists, and through the replacement of its folder', async () => {
    const item = (summary) => ({ get: { summary, responses: {} } })
    const document = documentWith({ '/pets': { $ref: 'deep/paths/pets.json' } })
    const { root, tools } = await watching({ 'api.json': document }, { openapi: 'api.json' })
    for (const summary of ['First', 'Second']) {
      fs.rmSync(path.join(root, 'deep'), { recursive: true, force: true })
      writeFiles(root, { 'deep/paths/pets.json': item(summary) })
      await expect.poll(tools).toContain(summary)
    }
    writeFiles(root, { 'deep/paths/pets.json': item('Third') })
    await expect.poll(tools).toContain('Third')
  })

  test('follows files that are added in new folders, renamed and deleted', async () => {
    const { root, tools } = await watching({}, { workflows: 'flows/**/*.yaml' })
    writeFiles(root, { 'flows/a/b/one.yaml': flow('first_flow') })
    await expect.poll(tools).toContain('first_flow')
    fs.renameSync(path.join(root, 'flows/a/b/one.yaml'), path.join(root, 'flows/a/one.off'))
    await expect.poll(tools).not.toContain('first_flow')
    fs.renameSync(path.join(root, 'flows/a/one.off'), path.join(root, 'flows/one.yaml'))
    await expect.poll(tools).toContain('first_flow')
  })

  test('follows an overlay and the target of a link', async () => {
    const overlay = (summary) => ({
      overlay: '1.0.0',
      info: { title: 'o', version: '1' },
      actions: [{ target: "$.paths['/pets'].get", update: { summary } }],
    })
    const elsewhere = scratch({ 'real.json': overlay('First') })
    const root = scratch({ 'openapi.yaml': petstore })
    fs.symlinkSync(path.join(elsewhere, 'real.json'), path.join(root, 'overlay.json'))
    const { session, tools } = open(root, { name: 'pets', openapi: 'openapi.yaml', overlays: 'overlay.json' })
    session.watch()
    await session.update()
    writeFiles(elsewhere, { 'real.json': overlay('Second') })
    await expect.poll(tools).toContain('Second')
  })

  test('follows the config file from before it exists, and what it imports', async () => {
    const { root, session, tools } = await watching({ 'name.ts': "export const name = 'cats'" }, { name: undefined })
    writeFiles(root, { 'x-cli.config.ts': "import { name } from './name.js'\nexport default { name }" })
    await expect.poll(() => tools('cats')).toContain('List pets')
    writeFiles(root, { 'name.ts': 'export const name = ' })
    await expect.poll(() => session.state.problems).toMatchObject([{ file: path.join(root, 'name.ts'), line: 1 }])
    expect(session.state.skills).toMatchObject([{ ir: { name: 'cats' } }])
    writeFiles(root, { 'name.ts': "export const name = 'dogs'" })
    await expect.poll(() => fs.readdirSync(path.join(root, 'out/openai'))).toEqual(['dogs'])
  })

  test('sees a save that is made during a run', async () => {
    const document = `import fs from 'node:fs'
      import { summary } from './summary.js'
      const saved = "export const summary = 'Saved meanwhile'"
      if (summary === 'Early') fs.writeFileSync(new URL('./summary.js', import.meta.url), saved)
      export default { openapi: '3.1.0', info: { title: 't', version: '1' }, paths: { '/pets': { get: { summary } } } }`
    const files = { 'api.js': document, 'summary.js': "export const summary = 'Early'" }
    const { tools } = await watching(files, { openapi: 'api.js' })
    await expect.poll(tools).toContain('Saved meanwhile')
  })

  test('takes no notice of its own output, even inside a glob', async () => {
    const options = { openapi: 'api.yml', workflows: '**/*.flow.yaml', formats: ['md'], client: 'api' }
    const { session, compiled } = await watching({ 'api.yml': petstore, 'a.flow.yaml': flow('a') }, options)
    for (let look = 0; look < 3; look++) await session.update()
    expect(compiled).toHaveLength(1)
  })
})

test('the watch option regenerates a document when the source of a backend changes', async () => {
  const exporter = `import fs from 'node:fs'
    const folder = new URL('server/routes/', import.meta.url)
    const routes = fs.readdirSync(folder).map((file) => fs.readFileSync(new URL(file, folder), 'utf8'))
    export default { openapi: '3.1.0', info: { title: 'pets', version: '1' },
      paths: Object.fromEntries(routes.map((route) => [route, { get: {} }])) }`
  const { root, session, tools } = await watching(
    { 'export.mjs': exporter, 'server/routes/a.py': '/cats', 'server/venv/lib/b.py': '' },
    { openapi: 'export.mjs', watch: ['server', '!server/venv/**'] },
  )
  expect(tools()).toContain('cats')
  expect(Object.values(session.state.inputs).flat().join()).not.toContain('venv')
  saveByRename(root, 'server/routes/a.py', '/dogs')
  await expect.poll(tools).toContain('dogs')
  writeFiles(root, { 'server/routes/b.py': '/newts' })
  await expect.poll(tools).toContain('newts')
})
