import { runProgram } from '@x-cli/serve'
import { own } from '@x-cli/util'
import { Command } from 'commander'

type Define = (program: Command) => void

const FIRST_STEPS = `
Start with:
  x emit openapi.yaml --out skill --format mcp
  x serve --skill skill --mcp

Exit codes: 0 done, 1 bad input, 2 bad usage.`

/** Only the command that is called gets loaded. */
const COMMANDS: Record<string, () => Promise<Define>> = {
  emit: async () => (await import('./emit.js')).defineEmitCommand,
  parse: async () => (await import('./parse.js')).defineParseCommand,
  'parse-cli-spec': async () => (await import('./parse.js')).defineParseCliSpecCommand,
  'import-cli': async () => (await import('./import-cli.js')).defineImportCliCommand,
  lint: async () => (await import('./lint.js')).defineLintCommand,
  serve: async () => {
    const { defineServeCommand } = await import('@x-cli/serve/serving')
    return (program) => defineServeCommand(program.command('serve'))
  },
  api: async () => {
    const { defineApiCommand } = await import('@x-cli/serve/serving')
    return (program) => defineApiCommand(program.command('api'))
  },
  runs: async () => {
    const { defineRunsCommand } = await import('@x-cli/serve/serving')
    return (program) => defineRunsCommand(program.command('runs'))
  },
  pack: async () => (await import('./pack.js')).definePackCommand,
  diff: async () => (await import('./diff.js')).defineDiffCommand,
  test: async () => (await import('./test.js')).defineTestCommand,
  init: async () => (await import('./init.js')).defineInitCommand,
  install: async () => (await import('./install.js')).defineInstallCommand,
  doctor: async () => (await import('./doctor.js')).defineDoctorCommand,
  mock: async () => (await import('./mock.js')).defineMockCommand,
  inspect: async () => (await import('./inspect.js')).defineInspectCommand,
}

export async function runCommand(): Promise<void> {
  // Commands inherit these settings when they are defined.
  const program = new Command('x')
    .description('Compile OpenAPI documents, CLI tools and workflows into agent skills and a typed client.')
    .enablePositionalOptions()
    .showHelpAfterError('Run with --help to see the options.')
    .addHelpText('after', FIRST_STEPS)
    .exitOverride()
  const called = own(COMMANDS, process.argv[2] ?? '')
  const commands = await Promise.all((called ? [called] : Object.values(COMMANDS)).map((load) => load()))
  for (const define of commands) define(program)
  await runProgram(program)
}
