// Projects whose sources are MCP servers.
import fs from 'node:fs'
import path from 'node:path'
import { expect } from 'vitest'
import { rpcPeer, x } from './commands.js'
import { repoRoot, scratch } from './files.js'

/** The option `mcp` for `@modelcontextprotocol/server-<name>`. */
export const officialServer = (name, rest = {}, ...args) => ({
  command: process.execPath,
  args: [path.join(repoRoot, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`), ...args],
  ...rest,
})

/** Builds a config in a scratch project. `serve` starts the runtime in another folder. */
export async function builtProject(config, files = {}, env = {}) {
  const cwd = scratch({ ...files, 'x-cli.config.mjs': `export default ${JSON.stringify({ name: 'all', ...config })}` })
  const run = (...args) => x(args, { cwd, env })
  const { exitCode, stderr } = await run('emit')
  expect(exitCode, stderr).toBe(0)
  const skill = path.join(cwd, 'dist/skills/mcp/all')
  function serve(...flags) {
    const peer = rpcPeer(skill, flags, { cwd: scratch(), env: { ...process.env, ...env } })
    const request = async (...args) => {
      const { result, error } = await peer.request(...args)
      return result ?? { error }
    }
    return {
      peer,
      request,
      call: (name, args = {}) => request('tool.call', { name, arguments: args }),
      script: (code, more) => request('script.run', { code, ...more }),
    }
  }
  return { cwd, skill, run, serve, stderr }
}

export const readLines = (file) =>
  fs
    .readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
