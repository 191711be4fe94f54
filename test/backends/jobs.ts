// Runs the files of jobs/ through `x test`. The numbers in their checks are worked out from each backend's seed.
import fs from 'node:fs'
import path from 'node:path'
import { expect } from 'vitest'
import { x } from '../support/commands.js'
import { readJson, readText, repoRoot, scratch } from '../support/files.js'

const JOBS = path.join(repoRoot, 'test/backends/jobs')

/** `authorization` is the whole header. */
async function runJobs({ name, document, baseUrl, authorization }, jobs) {
  const [prefix, value] = authorization?.split(' ') ?? []
  const config = { name, openapi: 'openapi.yaml', operations: readJson(JOBS, 'rules.json')[name], jobs }
  const cwd = scratch({
    'openapi.yaml': await (await fetch(document, { headers: authorization && { authorization } })).text(),
    'x-cli.config.mjs': `export default ${JSON.stringify(config)}`,
    'auth.yaml': { version: 1, token: { kind: 'api_key', name: 'Authorization', prefix, value } },
  })
  const auth = authorization ? ['--auth', 'auth.yaml'] : []
  const { exitCode, stdout, stderr } = await x(['test', '--json', '--base-url', baseUrl, ...auth], { cwd })
  const results = JSON.parse(stdout).jobs
  expect(exitCode, stderr).toBe(results.every(({ passed }) => passed) ? 0 : 1)
  return { results, stderr }
}

export async function expectJobsToPass(backend) {
  const folder = path.join(JOBS, backend.name)
  const { results, stderr } = await runJobs(backend, folder)
  const files = fs.readdirSync(folder).filter((file) => file.endsWith('.yaml'))
  const passed = results.filter(({ passed }) => passed).map(({ file }) => path.basename(file))
  expect(passed.sort(), stderr).toEqual(files.sort())
}

/** Each mistake is `[job, right, wrong, code]`: with `wrong` in place of `right`, the job must fail with that code. */
export async function expectMistakesToFail(backend, mistakes) {
  const files = mistakes.map(([job, right, wrong], at) => [
    `${at}.yaml`,
    readText(JOBS, backend.name, `${job}.yaml`).replace(right, wrong),
  ])
  const { results, stderr } = await runJobs(backend, scratch(Object.fromEntries(files)))
  const codes = results.map(({ failures }) => failures[0]?.code)
  expect(codes, stderr).toEqual(mistakes.map((mistake) => mistake.at(-1)))
}
