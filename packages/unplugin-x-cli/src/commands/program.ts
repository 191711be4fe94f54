import { runProgram } from '@x-cli/serve'
import { Command } from 'commander'

export type Define = (program: Command) => void

const FIRST_STEPS = `
Start with:
  x emit openapi.yaml --out skill --format mcp
  x serve --skill skill --mcp

Exit codes: 0 done, 1 bad input, 2 bad usage.`

/** Runs `x` with these commands. */
export function runCommands(commands: Define[]): Promise<void> {
  // Commands inherit these settings when they are defined.
  const program = new Command('x')
    .description('Compile OpenAPI documents, CLI tools and workflows into agent skills and a typed client.')
    .enablePositionalOptions()
    .showHelpAfterError('Run with --help to see the options.')
    .addHelpText('after', FIRST_STEPS)
    .exitOverride()
  for (const define of commands) define(program)
  return runProgram(program)
}
