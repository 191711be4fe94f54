import { runProgram } from '@x-cli/serve/program'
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
  for (const stream of [process.stdout, process.stderr]) stream.on('error', (error) => onWriteError(stream, error))
  return runProgram(program)
}

/** A reader that has had enough, as in `x parse openapi.yaml | head`, is no failure. */
function onWriteError(stream: NodeJS.WriteStream, error: NodeJS.ErrnoException): void {
  if (error.code === 'EPIPE') return
  if (stream === process.stdout) process.stderr.write(`error: Cannot write to stdout: ${error.message}\n`)
  process.exitCode = 1
}
