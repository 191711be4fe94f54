// `x emit` and `x parse`, which bin/x.cjs starts without the other commands.
import v8 from 'node:v8'
import { defineEmitCommand } from './commands/emit.js'
import { defineParseCommand } from './commands/parse.js'
import { runCommands } from './commands/program.js'

void runCommands([defineEmitCommand, defineParseCommand])

// Node 20 optimises so eagerly that half of a build's processor time goes into code that is soon done with. This comes
// last, since Node's own modules lose their code cache once a flag changes.
if (process.versions.node.startsWith('20.'))
  v8.setFlagsFromString('--interrupt-budget=1000000 --semi-space-growth-factor=16')
