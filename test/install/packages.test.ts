// The packages as users get them, outside the checkout: from `pnpm pack` tarballs, and from a git URL.
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core'
import { publint } from 'publint'
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { fixture, readJson, readText, repoRoot, scratch, writeFiles } from '../support/files.js'
import { ADA, startGuardedApi } from '../support/openid.js'
import { PACKAGES, pack, run } from '../support/packed.js'
import { visit } from '../support/person.js'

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

/** The shell client from each package, and from the skill itself. */
const shellClients = (skill) => [
  ['node_modules/.bin/x-cli-serve', 'api', '--skill', skill],
  ['node_modules/.bin/x', 'api', '--skill', skill],
  [`${skill}/scripts/api.mjs`],
]

/** Who each client is after it was killed with a token spent. Only a process of its own can have kept the new one. */
async function killDuringRefresh(project) {
  const { idp, api, files, expire } = await startGuardedApi()
  writeFiles(project, files)
  await run(project, 'x', ['emit', 'openapi.json', '--format', 'mcp', '--out', 'guarded'])
  const flags = ['--auth', 'auth.json', '--base-url', api.url]
  const shell = (client, ...words) => run(project, 'node', [...client, ...words, ...flags], { reject: false })
  const clients = shellClients('guarded')
  const login = shell(clients[0], 'login', '--no-browser')
  await visit(/http:\S+/.exec(String(await once(login.stderr, 'data')))[0], ADA)
  await login
  await shell(clients[0], 'call', 'me')
  const users = []
  for (const client of clients) {
    expire()
    const doomed = shell(client, 'call', 'me')
    idp.onRefresh = async () => {
      doomed.kill('SIGKILL')
      await doomed
    }
    expect((await doomed).signal).toBe('SIGKILL')
    const { failed, all, stdout } = await shell(client, 'call', 'me')
    users.push(failed ? all : JSON.parse(stdout).user)
  }
  return users
}

const subpathsOf = (name) => Object.entries(readJson(repoRoot, 'packages', name, 'package.json').exports)

/** By `import`, and by the `require` of a CommonJS project. */
async function unloadableSubpaths(project) {
  const specifiers = PACKAGES.flatMap((name) =>
    subpathsOf(name).flatMap(([subpath, entry]) => (entry.default ? [path.posix.join(name, subpath)] : [])),
  )
  const program = `for (const specifier of process.argv.slice(1)) {
    Promise.resolve().then(() => require(specifier) && import(specifier)).catch((error) => console.log(specifier, error.code))
  }`
  return (await run(project, 'node', ['-e', program, ...specifiers], { lines: true })).stdout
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
    'compile.ts': `import { compile } from 'unplugin-x-cli/compiler'
      import { defineConfig } from 'unplugin-x-cli/config'
      // @ts-expect-error: the options are typed
      export const wrong = () => compile({ lang: 'fr' })
      export default defineConfig({ openapi: 'openapi.yaml' })`,
    'main.ts': `import skill from '#x-cli/pets/skill'
      import { createAgenticHandler } from 'x-cli-serve/agentic'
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
      const script = await createRuntime({ skill, baseUrl }).run('return (await api.getPetsByPetId({ petId: "script" })).name')
      console.log(reply.ok && reply.data.name, envelope.data.name, JSON.parse(text).data.name, script.data)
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
  const code = 'return (await api.getPets()).name'
  const scripts = shellClients('dist/skills/mcp/pets').map((words) =>
    run(project, 'node', [...words, 'run', '--base-url', api.url], { input: code }),
  )
  return {
    scripts: (await Promise.all(scripts)).map(({ all }) => all),
    refreshes: await killDuringRefresh(project),
    unloadable: await unloadableSubpaths(project),
    program: (await run(project, 'node', ['dist/main.js', api.url])).stdout,
    commands: [await nameFrom('x-cli-serve', served), await nameFrom('x', ['serve', ...served])],
    extras: ['schemas', 'skills'].map((folder) =>
      fs.readdirSync(path.join(project, 'node_modules/unplugin-x-cli', folder)),
    ),
  }
}

const DONE = {
  scripts: ['"/pets"', '"/pets"', '"/pets"'],
  refreshes: ['ada', 'ada', 'ada'],
  unloadable: [],
  program: '/pets/client /pets/gateway /pets/ai /pets/script',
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

test.each(PACKAGES)('%s passes publint and arethetypeswrong', async (name) => {
  const tarball = new Uint8Array(fs.readFileSync(await pack(name)))
  expect((await publint({ pack: { tarball: tarball.buffer }, level: 'warning' })).messages).toEqual([])

  const { entrypoints, problems } = await checkPackage(createPackageFromTarballData(tarball))
  expect(Object.keys(entrypoints)).toEqual(subpathsOf(name).map(([subpath]) => subpath))
  // The packages are ES modules alone, which each Node that they support can require.
  expect(problems.filter(({ kind }) => kind !== 'CJSResolvesToESM')).toEqual([])
})
