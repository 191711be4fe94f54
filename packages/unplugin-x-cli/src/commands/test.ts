import { byApi } from '@x-cli/serve'
import { UsageError } from '@x-cli/util'
import { type Command, Option } from 'commander'
import type { BackendFlags } from '../jobs/backend.js'

export interface TestFlags extends BackendFlags {
  config?: string
  junit?: string
  json?: boolean
  watch?: boolean
}

export function defineTestCommand(program: Command): void {
  program
    .command('test')
    .description('prove that an agent can do its jobs, and cannot do forbidden ones')
    .argument('[file...]', 'job files, folders or globs (default: the option "jobs")')
    .optionsGroup('Skill:')
    .option('-c, --config <file>', 'the config file (default: x-cli.config.ts)')
    .addOption(new Option('-s, --skill <dir>', 'test this built skill, and read no config').conflicts('config'))
    .optionsGroup('Backend:')
    .option('--base-url <url>', 'use this backend and not a mock; with several APIs, NAME=URL for each', byApi)
    .option('--auth <file>', 'its credentials, in the form of auth.yaml')
    .option('--allow-cli-tools', 'with --base-url: run the CLI tools that have no recorded output')
    .optionsGroup('Options:')
    .option('--junit <file>', 'write a JUnit report')
    .option('--json', 'print the results as JSON')
    .option('-w, --watch', 'run again when a job or a source changes')
    .addHelpText('after', '\nExits 1 if a job fails.')
    .action(test)
}

async function test(files: string[], flags: TestFlags): Promise<void> {
  if (flags.allowCliTools && flags.baseUrl === undefined)
    throw new UsageError('--allow-cli-tools needs --base-url. No program runs beside the mock.')
  const options = { ...flags, files, root: process.cwd() }
  await (await import('../jobs/suite.js')).runSuite(options)
}
