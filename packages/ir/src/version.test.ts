import fs from 'node:fs'
import { expect, test } from 'vitest'
import { fixture } from '../../../test/support/files.js'
import { lowestIrVersion } from './version.js'

const stored = () => JSON.parse(fs.readFileSync(fixture('skills/v1/.x-cli/ir.json'), 'utf8'))

test('a skill that an older runtime serves whole keeps version 1', () => {
  expect(lowestIrVersion(stored())).toBe(1)
  expect(lowestIrVersion({ ...stored(), instructions: 'Be brief.' })).toBe(1)
})

test('what an older runtime would ignore needs version 2', () => {
  const ir = stored()
  const rules = { confirm: true, origins: [] }
  const [endpoint] = Object.values<object>(ir.endpoints)
  expect(lowestIrVersion({ ...ir, endpoints: { a: { ...endpoint, rules } } })).toBe(2)
  expect(lowestIrVersion({ ...ir, cli_tools: [{ ...ir.cli_tools[0], rules }] })).toBe(2)
  expect(lowestIrVersion({ ...ir, workflow_only: { a: endpoint } })).toBe(2)
  expect(lowestIrVersion({ ...ir, apis: {} })).toBe(2)
})
