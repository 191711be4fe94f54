import { expect, test } from 'vitest'
import { scratch } from '../../../../test/support/files.js'
import { compile } from '../compile.js'

const FILES = { 'a.sh': '#!/usr/bin/env bash\n', 'a.jq': '.', 'a.bin': '\0', '.env': 'KEY=1' }

test.each([
  [{ command: './a.sh' }, ['a.sh'], []],
  [{ command: 'jq', argv: ['-f', 'a.jq'] }, ['a.jq'], []],
  [{ command: 'git', argv: ['log', '--', 'a.sh'] }, [], []],
  [{ command: './a.bin' }, [], []],
  [{ command: './a.sh', helpers: false }, [], []],
  [{ command: './a.sh', cwd: 'other' }, [], ['ambiguous-helper']],
  [{ command: './a.sh', cwd: 'other', helpers: 'a.sh' }, ['a.sh'], []],
  [{ command: './a.sh', helpers: '.env' }, [], ['invalid-helper']],
  [{ command: './a.sh', helpers: 'missing.sh' }, [], ['invalid-helper']],
])('%j carries %j', async (tool, carried, codes) => {
  const root = scratch({ ...FILES, 'cli.json': { tools: [{ name: 't', ...tool }] } })
  const { ir, problems } = await compile({ cliTools: 'cli.json' }, root)
  expect([Object.keys(ir?.helper_files ?? {}), problems.map(({ code }) => code)]).toEqual([carried, codes])
})
