import { Command } from 'commander'
import { defineServeCommand } from './command.js'
import { runProgram } from './program.js'

await runProgram(defineServeCommand(new Command('x-cli-serve')))
