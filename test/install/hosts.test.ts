// The hosts' own command lines, from npm, read what x install wrote. None has an account, and none reaches the network.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { execa } from 'execa'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { runNode } from '../support/bundlers.js'
import { serveBin } from '../support/commands.js'
import { writeFiles } from '../support/files.js'
import { keyedDocument, machine } from '../support/hosts.js'
import { run } from '../support/packed.js'

const PACKAGES = ['@anthropic-ai/claude-code@2.1.328', '@google/gemini-cli@0.61.0', '@openai/codex@0.169.0']
const TOKEN = 'a-long-token-for-the-test'
/** A proxy at which nothing listens. */
const OFFLINE = { HTTP_PROXY: 'http://127.0.0.1:9', HTTPS_PROXY: 'http://127.0.0.1:9', NO_PROXY: '127.0.0.1' }
const QUIET = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_TELEMETRY: '1',
  GEMINI_TELEMETRY_ENABLED: 'false',
  NO_COLOR: '1',
}
const GEMINI_SETTINGS = {
  privacy: { usageStatisticsEnabled: false },
  security: { folderTrust: { enabled: false } },
  general: { enableAutoUpdate: false },
}
const COMMANDS = {
  claude: '@anthropic-ai/claude-code/cli-wrapper.cjs',
  gemini: '.bin/gemini',
  codex: '.bin/codex',
}

let hosts
beforeAll(async () => {
  hosts = fs.mkdtempSync(path.join(os.tmpdir(), 'x-cli-hosts-'))
  await run(hosts, 'npm', ['install', '--prefix', '.', '--ignore-scripts', ...PACKAGES])
})
afterAll(() => fs.rmSync(hosts, { recursive: true, force: true }))

/** The server starts only if the variable in its auth file reaches it. */
async function user() {
  const { project, home, run } = machine({
    'api.json': keyedDocument(),
    'auth.yaml': `token: { kind: bearer, bearer: "\${SHOP_TOKEN}" }`,
  })
  const homes = { CLAUDE_CONFIG_DIR: `${home}/c`, CODEX_HOME: `${home}/o`, GEMINI_CLI_HOME: `${home}/g` }
  writeFiles(home, {
    'g/.gemini/settings.json': JSON.stringify(GEMINI_SETTINGS),
    'o/config.toml':
      'analytics = { enabled = false }\nmcp_servers = { other = { command = "true", enabled = false } }\n',
  })
  await run(['emit', 'api.json', '--format', 'mcp', '--out', 'skill'])
  const env = { PATH: process.env.PATH, HOME: home, ...homes, ...OFFLINE, ...QUIET }
  return {
    project,
    install: (...args) => run(['install', 'skill', '--user', ...args], homes),
    async list(agent, variables, ...args) {
      const options = {
        cwd: project,
        env: { ...env, ...variables },
        extendEnv: false,
        all: true,
        reject: false,
        stdin: 'ignore',
      }
      return (await execa('node', [path.join(hosts, 'node_modules', COMMANDS[agent]), 'mcp', 'list', ...args], options))
        .all
    },
  }
}

const CONNECTED = /shop:.*\bConnected/

test.each(['claude', 'gemini'])(
  '%s starts the server with its credential, and sends a hosted one the token',
  async (agent) => {
    const { project, install, list } = await user()
    await install('--agent', agent, '--auth', 'auth.yaml')
    expect(await list(agent, { SHOP_TOKEN: TOKEN })).toMatch(CONNECTED)
    expect(await list(agent, {})).not.toMatch(CONNECTED)

    const { output } = runNode([serveBin, '--skill', 'skill', '--mcp', '--http', ':0', '--http-token', TOKEN], project)
    await expect.poll(output).toMatch(/http:\/\/127.0.0.1:\d+/)
    await install(
      '--agent',
      agent,
      '--url',
      `${/http:\/\/127.0.0.1:\d+/.exec(output())[0]}/mcp`,
      '--token-env',
      'SHOP_TOKEN',
    )
    expect(await list(agent, { SHOP_TOKEN: TOKEN })).toMatch(CONNECTED)
    expect(await list(agent, { SHOP_TOKEN: 'wrong' })).not.toMatch(CONNECTED)
  },
)

test('codex reads both kinds of entry, from an inline table', async () => {
  const { install, list } = await user()
  const entry = async () =>
    JSON.parse(/^\[.*^\]/ms.exec(await list('codex', {}, '--json'))[0]).find(({ name }) => name === 'shop').transport
  await install('--agent', 'codex', '--auth', 'auth.yaml')
  expect(await entry()).toMatchObject({
    type: 'stdio',
    env_vars: expect.arrayContaining(['X_CLI_SHOP_KEY', 'SHOP_TOKEN']),
  })
  await install('--agent', 'codex', '--url', 'http://127.0.0.1:9/mcp', '--token-env', 'SHOP_TOKEN')
  expect(await entry()).toMatchObject({ type: 'streamable_http', bearer_token_env_var: 'SHOP_TOKEN' })
})
