import { InputError, UsageError, VERSION } from '@x-cli/util'
import { type Command, CommanderError } from 'commander'

/** The word by which the runtime starts a process of its own for a token refresh. It is no public flag. */
export const DETACHED_COMMAND = '--send-detached'

/** Runs a command line, and ends with 0 when done, 1 for bad input and 2 for bad usage. */
export async function runProgram(program: Command, words = process.argv.slice(2)): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', (error) => onWriteError(stream, error))
  program.version(VERSION).showHelpAfterError('Run with --help to see the options.').exitOverride()
  try {
    // Left to itself, Commander takes Electron for a packaged app, whose arguments begin one place earlier.
    await program.parseAsync(words, { from: 'user' })
  } catch (error) {
    process.exitCode = report(error)
  }
}

/** A reader that has had enough, as in `x parse openapi.yaml | head`, is no failure. */
function onWriteError(stream: NodeJS.WriteStream, error: NodeJS.ErrnoException): void {
  // A log line that nobody reads is no reason to drop calls.
  if (error.code === 'EPIPE' || stream === process.stderr) return
  process.stderr.write(`error: Cannot write to stdout: ${error.message}\n`)
  process.exitCode = 1
}

function report(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2
  if (!(error instanceof InputError || error instanceof UsageError)) throw error
  console.error(`error: ${error.message}`)
  return error instanceof UsageError ? 2 : 1
}
