// The runtime as one file. It lies in a skill's scripts/ folder, and serves that skill.
import { fileURLToPath } from 'node:url'
import { Command } from 'commander'
import { defineServeCommand } from './command.js'
import { runProgram } from './program.js'

const skill = fileURLToPath(new URL('..', import.meta.url))
await runProgram(defineServeCommand(new Command('x-cli-serve'), { skill }))
