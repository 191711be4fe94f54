import { own } from '@x-cli/util'
import { type Define, runCommands } from './commands/program.js'

/** Only the command that is called gets loaded. */
const COMMANDS: Record<string, () => Promise<Define>> = {
  emit: async () => (await import('./commands/emit.js')).defineEmitCommand,
  parse: async () => (await import('./commands/parse.js')).defineParseCommand,
  'parse-cli-spec': async () => (await import('./commands/parse.js')).defineParseCliSpecCommand,
  lint: async () => (await import('./commands/lint.js')).defineLintCommand,
  serve: async () => {
    const { defineServeCommand } = await import('@x-cli/serve/serving')
    return (program) => defineServeCommand(program.command('serve'))
  },
  api: async () => {
    const { defineApiCommand } = await import('@x-cli/serve/serving')
    return (program) => defineApiCommand(program.command('api'))
  },
  pack: async () => (await import('./commands/pack.js')).definePackCommand,
  diff: async () => (await import('./commands/diff.js')).defineDiffCommand,
  init: async () => (await import('./commands/init.js')).defineInitCommand,
  install: async () => (await import('./commands/install.js')).defineInstallCommand,
  doctor: async () => (await import('./commands/doctor.js')).defineDoctorCommand,
  mock: async () => (await import('./commands/mock.js')).defineMockCommand,
  inspect: async () => (await import('./commands/inspect.js')).defineInspectCommand,
}

const called = own(COMMANDS, process.argv[2] ?? '')
await runCommands(await Promise.all((called ? [called] : Object.values(COMMANDS)).map((load) => load())))
