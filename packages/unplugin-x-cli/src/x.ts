import { own } from '@x-cli/ir/records'
import { runProgram } from '@x-cli/serve/program'
import { Command } from 'commander'

type Define = (program: Command) => void

/** Only the command that is called gets loaded. */
const COMMANDS: Record<string, () => Promise<Define>> = {
  emit: async () => (await import('./commands/emit.js')).defineEmitCommand,
  parse: async () => (await import('./commands/parse.js')).defineParseCommand,
  'parse-cli-spec': async () => (await import('./commands/parse.js')).defineParseCliSpecCommand,
  serve: async () => {
    const { defineServeCommand } = await import('@x-cli/serve/command')
    return (program) => defineServeCommand(program.command('serve'))
  },
  pack: async () => (await import('./commands/pack.js')).definePackCommand,
  diff: async () => (await import('./commands/diff.js')).defineDiffCommand,
  init: async () => (await import('./commands/init.js')).defineInitCommand,
  install: async () => (await import('./commands/install.js')).defineInstallCommand,
  inspect: async () => (await import('./commands/inspect.js')).defineInspectCommand,
}

const FIRST_STEPS = `
Start with:
  x emit openapi.yaml --out skill --format mcp
  x serve --skill skill --mcp

Exit codes: 0 done, 1 bad input, 2 bad usage.`

// A reader that has had enough, as in `x parse openapi.yaml | head`, is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return
    if (stream === process.stdout) process.stderr.write(`error: Cannot write to stdout: ${error.message}\n`)
    process.exitCode = 1
  })
}

// Commands inherit these settings when they are defined.
const program = new Command('x')
  .description('Compile OpenAPI documents, CLI tools and workflows into agent skills and a typed client.')
  .enablePositionalOptions()
  .showHelpAfterError('Run with --help to see the options.')
  .addHelpText('after', FIRST_STEPS)
  .exitOverride()
const called = own(COMMANDS, process.argv[2] ?? '')
for (const load of called ? [called] : Object.values(COMMANDS)) (await load())(program)
await runProgram(program)
