import { byApi, repeated, wholeNumber } from '@x-cli/serve'
import { UsageError } from '@x-cli/util'
import { type Command, Option } from 'commander'
import { checkDriftFlags, type DriftFlags } from '../drift/flags.js'
import type { BackendFlags } from '../jobs/backend.js'
import { pickRunner } from '../jobs/model/flags.js'
import type { ModelOptions } from '../jobs/model/trials.js'

export interface TestFlags extends BackendFlags, DriftFlags, Partial<ModelOptions> {
  config?: string
  junit?: string
  json?: boolean
  watch?: boolean
  fromRun?: string
  store?: string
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
    .optionsGroup('Model:')
    .addOption(
      new Option(
        '--model <name>',
        'give "ask" to this model, in place of "solution"; the key is X_CLI_MODEL_KEY',
      ).conflicts(['drift', 'fromRun']),
    )
    .option('--model-url <url>', 'its OpenAI-compatible endpoint, such as http://127.0.0.1:11434/v1')
    .option('--trials <n>', 'how often to try each job (default: 1)', wholeNumber(1))
    .option('--turns <n>', 'the most replies in one trial (default: 20)', wholeNumber(1))
    .option('--trial-timeout <seconds>', 'the longest that one trial may take (default: 300)', wholeNumber(1, 86_400))
    .option('--transcripts <dir>', 'where to keep them (default: node_modules/.cache/x-cli/transcripts)')
    .option('--no-scripts', 'do not offer the model the script tools')
    .optionsGroup('Drift:')
    .option('--drift', 'run no job: call the reads at --base-url, and report where they differ from the document')
    .option('--fix <file>', 'write an overlay that would make the document true')
    .option('--rate <n>', 'the most requests in a second (default: 10)', wholeNumber(1))
    .option('--max-requests <n>', 'the most requests in all (default: 1000)', wholeNumber(1))
    .option('--include <pattern>', 'call only these reads: tag:T, path:P, method:M or id:I; repeatable', repeated)
    .option('--exclude <pattern>', 'leave these reads out; repeatable', repeated)
    .optionsGroup('A new job:')
    .addOption(
      new Option('--from-run <run>', 'print a job that repeats this run').conflicts([
        'watch',
        'junit',
        'json',
        'drift',
      ]),
    )
    .option('--store <dir|url>', 'where its journal is kept (or set X_CLI_STORE)')
    .optionsGroup('Options:')
    .option('--junit <file>', 'write a JUnit report')
    .option('--json', 'print the results as JSON')
    .option('-w, --watch', 'run again when a job or a source changes')
    .addHelpText('after', "\nExits 1 if a job fails or there is drift, and 2 if a model's endpoint fails.")
    .action(test)
}

async function test(files: string[], flags: TestFlags, command: Command): Promise<void> {
  const given = Object.keys(flags).filter((key) => command.getOptionValueSource(key) === 'cli')
  checkDriftFlags(files, given)
  if (flags.drift) return (await import('../drift/command.js')).runDrift({ ...flags, root: process.cwd() })
  if (flags.allowCliTools && flags.baseUrl === undefined)
    throw new UsageError('--allow-cli-tools needs --base-url. No program runs beside the mock.')
  const options = { ...flags, files, root: process.cwd() }
  if (flags.fromRun !== undefined) {
    if (files.length > 0) throw new UsageError(`--from-run prints the job. To save it, add: > ${files[0]}`)
    return (await import('../jobs/from-run.js')).printJobFromRun(flags.fromRun, options)
  }
  await (await import('../jobs/suite.js')).runSuite({ ...options, runJob: await pickRunner(flags) })
}
