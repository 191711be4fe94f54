import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { readText, writeFiles } from '../support/files.js'
import { machine } from '../support/hosts.js'

/** A program that notes how it was run, and prints the help that lies beside it. */
const POT = `#!/usr/bin/env node
const fs = require('node:fs')
const run = { argv: process.argv.slice(2), files: fs.readdirSync('.'), stdin: fs.readFileSync(0, 'utf8'), token: process.env.POT_TOKEN }
fs.appendFileSync(__dirname + '/runs', JSON.stringify(run) + '\\n')
console.error(fs.readFileSync(__dirname + '/help', 'utf8'))
`
const helpWith = (...flags) => `Usage: pot CUP\n\n${flags.map((flag) => `  ${flag}  A setting\n`).join('')}`

function machineWithPot(help) {
  const user = machine({
    'pot.cjs': POT,
    help,
    'x-cli.config.js': "export default { name: 'pot', cliTools: 'pot.yaml' }",
  })
  const pot = path.join(user.project, 'pot.cjs')
  fs.chmodSync(pot, 0o755)
  return { ...user, pot, runs: () => readText(user.project, 'runs').trim().split('\n').map(JSON.parse) }
}

describe.skipIf(process.platform === 'win32')('x import-cli', () => {
  test('runs only the help, in an empty folder and without secrets, and reads all of a long one', async () => {
    const user = machineWithPot(helpWith(...Array.from({ length: 900 }, (_, at) => `--flag-${at}`)))
    const { exitCode } = await user.run(['import-cli', './pot.cjs', '--out', 'new/pot.yaml'], { POT_TOKEN: 's3cret' })
    expect(exitCode).toBe(0)
    expect(user.runs()).toEqual([{ argv: ['--help'], files: [], stdin: '' }])
    expect(readText(user.project, 'new/pot.yaml')).toContain('flag: --flag-899')
  })

  test('writes nothing if the program prints no help, hangs or is missing', async () => {
    const user = machineWithPot('Brewing.')
    const fail = async (program) => {
      const { exitCode, stderr } = await user.run(['import-cli', program, '--out', 'pot.yaml'])
      expect([exitCode, fs.existsSync(path.join(user.project, 'pot.yaml'))]).toEqual([1, false])
      return stderr
    }
    expect(await fail(user.pot)).toContain('printed no usage and no flags: Brewing.')
    writeFiles(user.project, { 'pot.cjs': `${POT}setInterval(() => {}, 1000)` })
    expect(await fail(user.pot)).toContain('did not end within 10 seconds')
    expect(await fail('no-such-pot')).toContain('Is it installed?')
  })

  test('x doctor reports an imported flag that is gone, and nothing that was written by hand', async () => {
    const user = machineWithPot(helpWith('--hot', '--slow', '--milk'))
    await user.run(['import-cli', user.pot, '--out', 'pot.yaml'])
    const edited = readText(user.project, 'pot.yaml')
      .replace('name: milk, flag: --milk', 'name: hidden, flag: --hidden')
      .replace(
        'tools:\n',
        `tools:\n  - { name: smash, command: ${user.pot}, subcommand: [smash], args: [{ name: a, flag: --a }] }\n`,
      )
    writeFiles(user.project, { 'pot.yaml': edited })
    await user.run(['emit'])
    await user.install('--agent', 'claude')
    expect((await user.run(['doctor'])).stdout).not.toMatch(/warning|error/)
    writeFiles(user.project, { help: helpWith('--slow') })
    const { stdout } = await user.run(['doctor'])
    expect(stdout.match(/warning.*/g)).toEqual([
      `warning "pot" uses --hot, which "${user.pot} --help" no longer lists.`,
    ])
    expect(user.runs().map(({ argv }) => argv)).toEqual(Array(3).fill(['--help']))
  })
})
