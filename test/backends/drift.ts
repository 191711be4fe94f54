import { expect } from 'vitest'
import { x } from '../support/commands.js'
import { scratch, writeFiles } from '../support/files.js'

/** Runs `x test --drift --fix`, and expects a second run with that overlay to pass. Gives the first run's findings. */
export async function findAndFixDrift({ document, config, flags, files, env }) {
  const cwd = scratch({ 'openapi.yaml': document, ...files })
  async function run(overlays, ...more) {
    const options = JSON.stringify({ openapi: 'openapi.yaml', overlays, ...config })
    writeFiles(cwd, { 'x-cli.config.mjs': `export default ${options}` })
    const { exitCode, stdout } = await x(['test', '--drift', '--json', '--rate', '100', ...flags, ...more], {
      cwd,
      env,
    })
    const { operations } = JSON.parse(stdout)
    const findings = operations.flatMap(({ route, findings }) => findings.map(({ field }) => `${route} ${field}`))
    return { exitCode, findings, checked: operations.filter(({ outcome }) => /ok|drift/.test(outcome)).length }
  }
  const before = await run(undefined, '--fix', 'fix.yaml')
  const after = await run(['fix.yaml'])
  expect([before.exitCode, after.findings, after.exitCode]).toEqual([1, [], 0])
  expect(after.checked).toBeGreaterThan(before.checked * 0.9)
  return before.findings
}
