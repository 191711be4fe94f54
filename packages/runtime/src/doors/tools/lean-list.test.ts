import { serveIr } from '@x-cli/runtime'
import { resolveOptions } from '@x-cli/serve/platform/options'
import { expect, onTestFinished, test } from 'vitest'
import { documentWith, irOf } from '../../../../../test/support/compile.js'
import { listTools } from './toolset.js'

async function list(count, options = {}, toolset = {}) {
  const paths = Array.from({ length: count }, (_, at) => [
    `/r${at}`,
    { get: { operationId: `read${at}`, responses: {} } },
  ])
  const ir = await irOf(documentWith(Object.fromEntries(paths)), { lean: true, ...options })
  const skill = serveIr(ir, await resolveOptions({ mock: true }))
  onTestFinished(skill.close)
  return listTools({ skill, scripts: 'auto', ...toolset })
}

const names = (tools) => tools.map(({ name }) => name)

test('a lean server with scripts names a few dozen tools, and lists only a few', async () => {
  expect(names(await list(5))).toContain('read4')
  const tools = await list(30, { operations: { read3: { roles: ['admin'] } } })
  expect(names(tools)).toEqual(['search', 'describe', 'read', 'call', 'run_script', 'run_readonly_script'])
  expect(tools[1].description).toMatch(/The ids: read0, read1, .*read29/)
  expect(tools[1].description).not.toMatch(/read3\b/)
  expect((await list(50))[1].description).not.toContain('read0')
})

test.each([
  [{ tools: 'all' }, {}],
  [{}, { tools: 'all' }],
  [{ lean: false }, {}],
  [{}, { scripts: false }],
])('they stay listed under the options %j and the flags %j', async (options, toolset) => {
  expect((await list(30, options, toolset)).length).toBeGreaterThanOrEqual(30)
})
