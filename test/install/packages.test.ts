// The packages as users get them, outside the checkout: from `pnpm pack` tarballs, and from a git URL.
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { publint } from 'publint'
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { fixture, readJson, readText, repoRoot, scratch } from '../support/files.js'
import { PACKAGES, pack, run } from '../support/packed.js'

const { devDependencies } = readJson(repoRoot, 'package.json')
const TOOLS = ['vite', 'typescript', '@types/node'].map((name) => `${name}@${devDependencies[name]}`)

/** A repository of the files as they are now, committed or not. */
async function gitUrl() {
  const dir = scratch()
  const { stdout } = await run(repoRoot, 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
  for (const file of stdout.split('\0').filter((name) => name && fs.existsSync(path.join(repoRoot, name)))) {
    fs.cpSync(path.join(repoRoot, file), path.join(dir, file))
  }
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com']
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'test']]) await run(dir, 'git', args)
  return `git+${pathToFileURL(dir)}`
}

async function mainJob(specifiers) {
  const project = scratch({
    'package.json': { type: 'module', private: true },
    'tsconfig.json': {
      compilerOptions: { strict: true, module: 'nodenext', noEmit: true, skipLibCheck: true, types: ['node'] },
    },
    'openapi.yaml': readText(fixture('petstore/openapi.yaml')),
    'vite.config.ts': `import xCli from 'unplugin-x-cli/vite'
      import { defineConfig } from 'vite'
      // @ts-expect-error: the options are typed
      export const wrong = () => xCli({ lang: 'fr' })
      export default defineConfig({ plugins: [xCli({ openapi: 'openapi.yaml', name: 'pets', client: 'api' })], build: { ssr: 'main.ts' } })`,
    'main.ts': `import { createAgenticHandler } from 'x-cli-serve/agentic'
      import { toAiTools } from 'x-cli-serve/ai'
      import { createMcpHandler } from 'x-cli-serve/mcp'
      import { loadSkill } from 'x-cli-serve/node'
      import { createRuntime } from 'x-cli-serve/runtime'
      import { createClient } from './api/index.js'
      // @ts-expect-error: the options are typed
      export const wrong = () => createAgenticHandler({ skill: 'a', permissions: () => (tool) => tool.nothing })
      const baseUrl = process.argv[2]
      const reply = await createClient({ baseUrl }).getPetsByPetId({ petId: 'client' })
      const gateway = createAgenticHandler({ skill: 'dist/skills/markdown/pets', baseUrl })
      const envelope = await (await gateway(new Request('http://localhost/pets/gateway'))).json()
      const runtime = createRuntime<{ user: string }>({ skill: await loadSkill('dist/skills/mcp/pets'), baseUrl })
      // @ts-expect-error: a door's context is its runtime's
      export const mistyped = () => createMcpHandler(runtime, { context: () => ({ user: 7 }) })
      const { text } = await toAiTools(runtime).pet__get__pets_petId.execute({ petId: 'ai' })
      console.log(reply.ok && reply.data.name, envelope.data.name, JSON.parse(text).data.name)
      await runtime.close()
      await gateway.close()`,
  })
  await run(project, 'npm', ['install', '--no-audit', '--no-fund', ...specifiers, ...TOOLS])
  await run(project, 'vite', ['build'])
  await run(project, 'tsc', [])

  const api = await backend(({ url }) => ({ json: { name: url } }))
  const input = JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'tool.call',
    params: { name: 'pet__get__pets', arguments: {} },
  })
  const served = ['--skill', 'dist/skills/mcp/pets', '--base-url', api.url]
  const nameFrom = async (command, args) =>
    JSON.parse((await run(project, command, args, { input })).stdout).result.data.name
  return {
    program: (await run(project, 'node', ['dist/main.js', api.url])).stdout,
    commands: [await nameFrom('x-cli-serve', served), await nameFrom('x', ['serve', ...served])],
    extras: ['schemas', 'skills'].map((folder) =>
      fs.readdirSync(path.join(project, 'node_modules/unplugin-x-cli', folder)),
    ),
  }
}

const DONE = {
  program: '/pets/client /pets/gateway /pets/ai',
  commands: ['/pets', '/pets'],
  extras: ['schemas', 'skills'].map((folder) => fs.readdirSync(path.join(repoRoot, 'packages/unplugin-x-cli', folder))),
}

test('the tarballs do the main job, types included', async () => {
  expect(await mainJob([await pack(PACKAGES[0]), await pack(PACKAGES[1])])).toEqual(DONE)
})

test('a git URL does the main job, types included', async () => {
  const url = await gitUrl()
  expect(await mainJob(PACKAGES.map((name) => `${name}@${url}`))).toEqual(DONE)
})

test.each(PACKAGES)('%s passes publint', async (name) => {
  const tarball = new Uint8Array(fs.readFileSync(await pack(name))).buffer
  expect((await publint({ pack: { tarball }, level: 'warning' })).messages).toEqual([])
})
