// The examples that run a skill inside their own program, from the tarballs: on Node, under workerd and under Deno.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import os from 'node:os'
import path from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { boardDocument } from '../support/board.js'
import { envelopeOf } from '../support/commands.js'
import { irOf } from '../support/compile.js'
import { readText, scratch } from '../support/files.js'
import { legacyHttpClient, modernHttpClient, send } from '../support/hosting.js'
import { installedExample, run } from '../support/packed.js'

const JWT_SECRET = 'a secret of the test'

async function installDeno() {
  const prefix = path.join(os.tmpdir(), 'x-cli-deno-2.8')
  const deno = path.join(prefix, 'bin/deno')
  if (!fs.existsSync(deno))
    await execa`micromamba create --yes --prefix ${prefix} --override-channels -c conda-forge deno=2.8`
  return deno
}

async function started(project, command, args) {
  const env = { ...process.env, JWT_SECRET, PORT: '0', DENO_NO_UPDATE_CHECK: '1' }
  const child = spawn(command, args, { cwd: project, env, stdio: ['ignore', 'pipe', 'inherit'] })
  onTestFinished(() => void child.kill('SIGKILL'))
  const [line] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')])
  if (typeof line === 'number') throw new Error(`${command} ended with ${line}.`)
  return /http:\S+/.exec(line)[0]
}

async function underWorkerd(project) {
  const { Miniflare } = createRequire(path.join(project, 'package.json'))('miniflare')
  const host = new Miniflare({
    modulesRoot: project,
    modules: [{ type: 'ESModule', path: path.join(project, 'dist/worker/worker.js') }],
    compatibilityDate: '2026-04-01',
    bindings: { JWT_SECRET },
    cf: false,
    host: '127.0.0.1',
  })
  onTestFinished(() => host.dispose())
  return new URL('/mcp', await host.ready).href
}

test('the Hono app serves each user their own notes, on every host', async () => {
  const project = await installedExample('hono-mcp', ['miniflare@4.20260426'])
  await run(project, 'npm', ['run', 'build'])
  const signedIn = async (user) => {
    const { stdout } = await execa(process.execPath, ['token.mjs', user], { cwd: project, env: { JWT_SECRET } })
    return { authorization: `Bearer ${stdout}` }
  }
  const [ada, bo] = [await signedIn('ada'), await signedIn('bo')]
  const hosts = {
    node: await started(project, process.execPath, ['dist/node/server.js']),
    workerd: await underWorkerd(project),
    deno: await started(project, await installDeno(), ['run', '--allow-all', 'dist/node/server.js']),
  }
  for (const [host, url] of Object.entries(hosts)) {
    const clients = { ada: await legacyHttpClient(url, ada), bo: await modernHttpClient(url, bo) }
    const call = async (user, name, args) => envelopeOf(await clients[user].callTool({ name, arguments: args }))
    expect(
      (await clients.bo.listTools()).tools.map(({ name }) => name),
      host,
    ).toEqual(['listNotes', 'addNote'])
    expect((await call('ada', 'addNote', { body: { text: '买茶' } })).error, host).toBeNull()
    expect((await call('bo', 'addNote', { body: {} })).error.code, host).toBe('INVALID_ARGUMENTS')
    expect((await call('bo', 'listNotes', {})).data, host).toEqual([])
    const { json } = await send(new URL('/agent/notes', url), { headers: ada })
    expect(json.data, host).toEqual([{ owner: 'ada', text: '买茶' }])
    expect((await send(new URL('/agent/_search?query=add+a+note', url), { headers: ada })).text, host).toContain(
      '/notes',
    )
    expect((await send(url, { body: {} })).status, host).toBe(401)
  }
})

test('the agent on the AI SDK prints what its README shows, and its user approves what needs consent', async () => {
  const project = await installedExample('ai-sdk')
  const [, shown] = /```\n(ada.*?)\n```/s.exec(readText(project, 'README.md'))
  expect((await run(project, 'npm', ['start'])).stdout).toContain(shown)

  const ir = await irOf(boardDocument(), { operations: { deleteTask: { confirm: true } } })
  fs.copyFileSync(new URL('ai-approval.mjs', import.meta.url), path.join(project, 'approval.mjs'))
  const turns = [
    ['tasks__delete__tasks_id', { id: 't1', _confirm: true }, false],
    ['tasks__delete__tasks_id', { id: 't1' }, true],
    ['call', { id: 'deleteTask', arguments: { id: 't2' } }, true],
    ['run_script', { code: "await api.deleteTask({ id: 't3' })" }, true],
    ['run_script', { code: "await api.closeTask({ id: 't3' })" }],
  ]
  const { stdout } = await run(project, 'node', [
    'approval.mjs',
    scratch({ '.x-cli/ir.json': ir }),
    JSON.stringify(turns),
  ])
  expect(JSON.parse(stdout)).toEqual([
    { unasked: [], answered: [] },
    ...['t1', 't2', 't3'].map((id) => ({ unasked: [], answered: [`/tasks/${id} person`] })),
    { unasked: ['/tasks/t3/close undefined'] },
  ])
})
