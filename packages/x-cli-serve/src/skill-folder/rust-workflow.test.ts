import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { irOf } from '../../../../test/support/compile.js'
import { fixture, readText } from '../../../../test/support/files.js'
import { cliToolsFromRust } from './rust-cli-tools.js'
import { workflowFromRust } from './rust-workflow.js'

const [openapi, workflows, cliTools] = ['openapi', 'adopt', 'cli-tools'].map((name) =>
  fixture('petstore', `${name}.yaml`),
)

test("the Rust x-cli's files mean the same in a folder that it wrote as in a build", async () => {
  const ir = await irOf(openapi, { workflows, cliTools })
  // A folder's short names are derived when it is served.
  for (const tool of [...ir.workflows, ...ir.cli_tools]) delete tool.short_name
  expect(workflowFromRust(parse(readText(workflows)), ir.endpoints)).toEqual({
    ...{ ...ir.workflows[0], tool_name: '' },
    output: null,
  })
  const flags = [{ ...ir.cli_tools[0].flags[0], separate: true, joins_dash: true }]
  expect(cliToolsFromRust(parse(readText(cliTools)))).toEqual([{ ...ir.cli_tools[0], tool_name: '', flags }])
})

test('absent values are null there, and defaults are text', () => {
  const schema = { name: 'integer', json_schema: { type: 'integer' } }
  const args = [{ name: 'n', flag: null, shorthand: '-n', position: null, description: null, default: '10', schema }]
  const [tool] = cliToolsFromRust({ tools: [{ name: 't', command: 'git', subcommand: null, output: null, args }] })
  expect(tool).toMatchObject({
    subcommand: [],
    format: 'text',
    flags: [{ flag: '-n', separate: true }],
    argv: [{ flag: 'n' }],
  })
  expect(tool.input.properties.n).toEqual({ type: 'integer', default: 10 })
})

test('a damaged file is refused', () => {
  expect(() => cliToolsFromRust({ tools: [{ name: 't' }] })).toThrow('no command')
  expect(() => workflowFromRust([], {})).toThrow('no name')
  expect(() => workflowFromRust({ name: 'w', steps: [{ name: 'a', depends_on: ['a'] }] }, {})).toThrow('wait for')
})
