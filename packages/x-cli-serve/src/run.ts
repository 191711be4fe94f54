import { Command } from 'commander'
import { defineServeCommand } from './command.js'
import { DETACHED_COMMAND, runProgram } from './program.js'
import { defineApiCommand } from './shell/command.js'

/** Runs `x-cli-serve`, or with `api` as its first word the shell client. */
export function runServeProgram(defaults: { skill?: string } = {}): Promise<void> {
  const words = process.argv.slice(2)
  if (words[0] === DETACHED_COMMAND) return import('./login/detached.js').then(({ runDetached }) => runDetached())
  if (words[0] !== 'api') return runProgram(defineServeCommand(new Command('x-cli-serve'), defaults))
  const name = defaults.skill ? 'api.mjs' : 'x-cli-serve api'
  return runProgram(defineApiCommand(new Command(name).exitOverride(), defaults), words.slice(1))
}
