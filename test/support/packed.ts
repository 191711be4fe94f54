// The packages as tarballs, and projects that install them outside the checkout.
import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { onTestFinished } from 'vitest'
import { readJson, repoRoot, scratch } from './files.js'

export const PACKAGES = ['unplugin-x-cli', 'x-cli-serve']
const { packageManager } = readJson(repoRoot, 'package.json')

const env = {
  // pnpm's settings for this workspace must not reach the user's npm.
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle)|pnpm_|NODE_(ENV|PATH)|VITEST)/i.test(name),
    ),
  ),
  npm_config_audit: 'false',
  npm_config_fund: 'false',

  NEXT_TELEMETRY_DISABLED: '1',
  SCARF_ANALYTICS: 'false',
  NO_COLOR: '1',
}

export const run = (cwd, command, args, options = {}) =>
  execa(command, args, {
    cwd,
    extendEnv: false,
    preferLocal: true,
    all: true,
    ...options,
    env: { ...env, ...options.env },
  })

export async function pack(name) {
  const dir = scratch()
  await run(path.join(repoRoot, 'packages', name), 'npx', ['-y', packageManager, 'pack', '--pack-destination', dir])
  return path.join(dir, fs.readdirSync(dir)[0])
}

/** A copy of an example, installed as its README says, with `more` packages beside. */
export async function installedExample(name, more = []) {
  const project = scratch()
  fs.cpSync(path.join(repoRoot, 'examples', name), project, { recursive: true })
  await run(project, 'npm', ['install', '--no-audit', '--no-fund', ...(await Promise.all(PACKAGES.map(pack))), ...more])
  return project
}

/** Runs a shell command, with all that it starts, until `stop` or the test's end. */
export function keepRunning(cwd, command, more = {}) {
  const child = run(cwd, 'sh', ['-c', command], { env: more, detached: true, reject: false })
  let output = ''
  let isRunning = true
  child.all.on('data', (chunk) => {
    output += chunk
  })
  const ended = child.then(() => {
    isRunning = false
  })
  async function stop() {
    if (!isRunning) return
    // As Ctrl-C, so that Vite gives up its lock on the project.
    process.kill(-child.pid, 'SIGINT')
    const timer = setTimeout(() => process.kill(-child.pid, 'SIGKILL'), 5000)
    await ended
    clearTimeout(timer)
  }
  onTestFinished(stop)
  return { stop, output: () => output }
}
