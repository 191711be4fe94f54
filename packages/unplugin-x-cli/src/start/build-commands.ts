// `x emit` and `x parse`, bundled as one script for quick-start.ts.
import { defineEmitCommand } from '../commands/emit.js'
import { defineParseCommand } from '../commands/parse.js'
import { runCommands } from '../commands/program.js'

void runCommands([defineEmitCommand, defineParseCommand])
