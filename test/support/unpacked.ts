// The files of the two tarballs, outside the checkout, where no library of the workspace can stand in for a bundled one.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import readline from 'node:readline'
import { afterAll, onTestFinished } from 'vitest'
import { readJson, repoRoot } from './files.js'
import { PACKAGES, run } from './packed.js'

/** Installs without a registry, for all tests of a file: the declared dependencies are linked, and nothing else. */
export async function unpack() {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'x-cli-unpacked-')))
  afterAll(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 }))
  const modules = path.join(root, 'node_modules')
  const bins = {}
  for (const name of PACKAGES) {
    const source = path.join(repoRoot, 'packages', name)
    const [{ files }] = JSON.parse((await run(source, 'npm', ['pack', '--dry-run', '--json', '--offline'])).stdout)
    for (const file of files) fs.cpSync(path.join(source, file.path), path.join(modules, name, file.path))
    const { bin, dependencies = {} } = readJson(source, 'package.json')
    for (const [command, file] of Object.entries(bin)) bins[command] = path.join(modules, name, file)
    for (const library of Object.keys(dependencies)) {
      fs.symlinkSync(
        fs.realpathSync(path.join(source, 'node_modules', library)),
        path.join(modules, library),
        'junction',
      )
    }
  }
  return { root, bins }
}

export const node = (cwd, args, options) => run(cwd, process.execPath, args, options)

/** Starts a command that stays until the test ends. `url` is the first one that it prints on stderr. */
export async function startServer(cwd, args, options) {
  const child = node(cwd, args, { ...options, reject: false })
  onTestFinished(() => void child.kill('SIGKILL'))
  for await (const line of readline.createInterface({ input: child.stderr })) {
    const [url] = /http:\/\/(127\.0\.0\.1|localhost)[^\s"]*/.exec(line) ?? []
    if (url) return { url, child }
  }
  throw new Error(`It ended before it listened: ${(await child).all}`)
}
