import { expect, test } from 'vitest'
import { x } from '../support/commands.js'
import { documentWith } from '../support/compile.js'
import { driftProject } from '../support/drift.js'
import { readText, writeFiles } from '../support/files.js'
import { inPath, object, operation, text } from '../support/relates.js'

async function openProject() {
  const reply = object({ born: { ...text, format: 'date' } })
  const paths = {
    '/me': { get: operation(reply) },
    '/keys/{id}': { get: operation(reply, { parameters: [inPath('id')] }) },
  }
  const { api, root } = await driftProject(documentWith(paths), { '/me': { born: 'secret' } })
  writeFiles(root, { 'x-cli.config.mjs': "export default { openapi: 'openapi.json' }" })
  return { api, root, run: (...args) => x(['test', ...args], { cwd: root }) }
}

test('it reports as text, JSON and JUnit, with no value', async () => {
  const { api, root, run } = await openProject()
  const { exitCode, stdout, stderr } = await run('--drift', '--base-url', api.url, '--json', '--junit', 'junit.xml')
  const junit = readText(root, 'junit.xml')
  expect([exitCode, JSON.parse(stdout).operations[0].findings[0].field]).toEqual([1, 'born'])
  expect(stderr).toContain(`Reading from ${api.url}: at most 1000 requests, and 10 in a second.`)
  expect(stderr).toContain('born does not have the format date')
  expect(stderr).toContain('skip no reply held a value for "id"\n    GET /keys/{id}')
  expect(junit.match(/<(testcase|failure|skipped)/g)).toEqual(['<testcase', '<failure', '<testcase', '<skipped'])
  expect(stdout + stderr + junit).not.toContain('secret')
})

test('a flag that would not hold is refused, and nothing is sent', async () => {
  const { api, run } = await openProject()
  expect((await run('--drift')).stderr).toContain('needs --base-url')
  expect((await run('--fix', 'fix.yaml', '--base-url', api.url)).stderr).toContain('--fix needs --drift')
  expect((await run('--drift', '--watch', '--base-url', api.url)).stderr).toContain('--watch is for jobs')
  expect(api.seen).toEqual([])
})
