// A skipped scenario reports no failure, so each one's count of passed checks is asserted.
import { beforeAll, expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { emit } from '../support/commands.js'
import { fixture } from '../support/files.js'
import { hosted, petstoreSkill } from '../support/hosting.js'
import { installChecker, runScenario } from './checker.js'

const [LEGACY, MODERN] = ['2025-11-25', '2026-07-28']
const serve = async (skill) => (await hosted(skill, ['--mcp', '--base-url', (await backend()).url])).url

beforeAll(installChecker)

test.each([
  [LEGACY, 'server-initialize', { passed: 3 }],
  [LEGACY, 'ping', { passed: 2 }],
  [LEGACY, 'tools-list', { passed: 3 }],
  [LEGACY, 'dns-rebinding-protection', { passed: 2 }],
  [MODERN, 'tools-list', { passed: 4 }],
  [MODERN, 'dns-rebinding-protection', { passed: 2 }],
  [MODERN, 'http-header-validation', { passed: 14 }],
  [MODERN, 'resources-list', { passed: 2 }],
  [MODERN, 'sep-2164-resource-not-found', { passed: 4 }],
  // The server has no prompts.
  [MODERN, 'caching', { passed: 7, failed: ['sep-2549-prompts-list-caching-hints'] }],
  // These five call tools that only the checker's own sample server has.
  [
    MODERN,
    'server-stateless',
    {
      passed: 24,
      failed: [
        'sep-2575-server-rejects-undeclared-capability',
        'sep-2575-missing-capability-http-400',
        'sep-2575-http-server-no-independent-requests-on-stream',
        'sep-2575-server-no-log-without-loglevel',
      ],
      warned: ['sep-2575-server-sends-tools-list-changed-on-subscription'],
    },
  ],
])('%s %s', async (revision, scenario, expected) => {
  const url = await serve(await petstoreSkill())
  expect(await runScenario(url, revision, scenario)).toEqual({ failed: [], warned: [], ...expected })
})

test.each(['anthropic', 'mcp'])('the skills extension, for a folder in the %s format', async (format) => {
  const url = await serve(await emit(fixture('petstore/openapi.yaml'), '--format', format))
  const outcomes = {}
  for (const name of ['enumeration', 'manifest', 'directory']) {
    outcomes[name] = await runScenario(url, MODERN, `sep-2640-skills-${name}`)
  }
  const clean = (passed) => ({ passed, failed: [], warned: [] })
  expect(outcomes).toEqual({ enumeration: clean(32), manifest: clean(6), directory: clean(7) })
})
