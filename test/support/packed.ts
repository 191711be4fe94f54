// The packages as tarballs, and projects that install them outside the checkout.
import fs from 'node:fs'
import path from 'node:path'
import { execa } from 'execa'
import { readJson, repoRoot, scratch } from './files.js'

export const PACKAGES = ['unplugin-x-cli', 'x-cli-serve']
const { packageManager } = readJson(repoRoot, 'package.json')

// pnpm's settings for this workspace must not reach the user's npm.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(package|lifecycle)|pnpm_|NODE_ENV)/i.test(name)),
)
export const run = (cwd, command, args, options = {}) =>
  execa(command, args, { cwd, env, extendEnv: false, preferLocal: true, ...options })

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
