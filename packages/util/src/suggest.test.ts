import { expect, test } from 'vitest'
import { nearest } from './suggest.js'

test.each([
  ['mpc', 'mcp'],
  ['cli_tools', 'cliTools'],
  ['workflow', 'workflows'],
  ['x', undefined],
  ['unrelated', undefined],
])('%s means %s', (word, meant) => {
  expect(nearest(word, ['md', 'mcp', 'cliTools', 'workflows'])).toBe(meant)
})
