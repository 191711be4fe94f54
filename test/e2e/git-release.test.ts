import { once } from 'node:events'
import path from 'node:path'
import { execa } from 'execa'
import { expect, onTestFinished, test } from 'vitest'
import { emit, envelopeOf, mcpClient } from '../support/commands.js'
import { repoRoot, scratch, writeFiles } from '../support/files.js'

const example = (file) => path.join(repoRoot, 'examples/git-release', file)

async function startService() {
  const service = execa(process.execPath, [example('server.mjs')], { env: { PORT: '0' }, reject: false })
  onTestFinished(() => void service.kill())
  return String(await once(service.stdout, 'data')).trim()
}

test('the example releases a real repository through MCP', async () => {
  const home = scratch({ '.gitconfig': '[user]\nname = Ada\nemail = ada@example.com\n' })
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: path.join(home, '.gitconfig'), GIT_CONFIG_NOSYSTEM: '1' }
  const cwd = scratch({ 'a.txt': '1' })
  const git = async (...args) => (await execa('git', args, { cwd, env, extendEnv: false })).stdout
  await git('init')
  await git('add', '.')
  await git('commit', '-m', 'Start')
  const sources = ['--cli-tools', example('cli-tools.yaml'), '--workflow', example('workflows/release.yaml')]
  const skill = await emit(example('openapi.yaml'), ...sources, '--strict')
  const client = await mcpClient(skill, ['--base-url', await startService()], { cwd, env })
  const progress = []
  const onprogress = ({ message }) => progress.push(message)
  const release = async (version) =>
    envelopeOf(await client.callTool({ name: 'release', arguments: { version } }, undefined, { onprogress }))

  expect((await release('1.0.0')).data).toEqual({ id: 1, tag: 'v1.0.0', notes: '- Start' })
  expect(progress.slice(0, 3)).toEqual(['clean', 'head', 'previous'])

  writeFiles(cwd, { 'a.txt': '2' })
  expect((await release('1.1.0')).data).toMatchObject({ step: 'clean', body: ' M a.txt', steps: [] })
  await git('commit', '-am', '修复 $(a) "quoted"')
  const { error, data } = await release('1.0.0')
  expect([error.code, data.step, data.status, data.steps.length]).toEqual(['STEP_FAILED', 'create', 409, 4])

  await release('1.1.0')
  expect(await git('tag', '--list', '--format=%(tag): %(body)', 'v1.1.0')).toBe('v1.1.0: - 修复 $(a) "quoted"\n')
})
