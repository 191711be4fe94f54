// The official MCP conformance checker. It needs Node 22, so both are installed once into the temporary folder.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { execa } from 'execa'
import { filesIn, readJson, scratch } from '../support/files.js'

const VERSION = '0.2.0-alpha.12'
const cache = path.join(os.tmpdir(), `x-cli-conformance-${VERSION}`)
const node = path.join(cache, 'node/bin/node')
const checker = path.join(cache, 'node_modules/@modelcontextprotocol/conformance/dist/index.js')

export async function installChecker() {
  const stamp = path.join(cache, 'installed')
  if (fs.existsSync(stamp)) return
  fs.rmSync(cache, { recursive: true, force: true })
  fs.mkdirSync(cache)
  const run = execa({ cwd: cache })
  await run`micromamba create --yes --prefix ${path.join(cache, 'node')} --override-channels -c conda-forge nodejs=22`
  await run`npm install --prefix ${cache} --ignore-scripts --no-audit @modelcontextprotocol/conformance@${VERSION}`
  fs.writeFileSync(stamp, '')
}

/** How many checks passed, and the ids of those that failed or warned. */
export async function runScenario(url, revision, scenario) {
  const out = scratch()
  // The checker ties an extension's scenarios to no revision, and skips them without --force.
  const args = ['server', '--url', url, '--scenario', scenario, '--spec-version', revision, '--force', '-o', out]
  const { all } = await execa(node, [checker, ...args], { reject: false, all: true })
  const report = filesIn(out).find((file) => file.endsWith('checks.json'))
  if (!report) throw new Error(all)
  const checks = readJson(out, report)
  const idsWith = (wanted) => checks.filter(({ status }) => status === wanted).map(({ id }) => id)
  return { passed: idsWith('SUCCESS').length, failed: idsWith('FAILURE'), warned: idsWith('WARNING') }
}
