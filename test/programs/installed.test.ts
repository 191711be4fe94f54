import { execa } from 'execa'
import { expect, test } from 'vitest'

test.each(['git', 'jq', 'sqlite3'])('%s is installed, as the other tests of this suite need', async (program) => {
  const { stdout } = await execa(program, ['--version'])
  expect(stdout).toMatch(/\d+\.\d+/)
})
