import type { Command } from 'commander'
import { addRuntimeFlags, skillOption } from '../command.js'
import type { ServeFlags } from '../flags.js'
import type * as actions from './actions.js'

type Actions = typeof actions

const ONE_API = 'of several APIs, only this one'
const EXAMPLES = `
Examples:
  search close an issue
  call createIssue repo=web "body.title=It's broken" body.text=@report.md
  call listIssues repo=web --all --select number,title
  echo 'return (await api.listIssues.all({ repo: "web" })).length' | … run

call and run print the data alone, as JSON. Hints and errors go to stderr.
Exit codes: 0 done, 1 failed, 2 bad usage.`

/** Commander gives an action its operands, then its own options, then the command. */
const action =
  (name: keyof Actions) =>
  async (...given: unknown[]): Promise<void> => {
    const flags = (given.at(-1) as Command).optsWithGlobals<ServeFlags>()
    const run = (await import('./actions.js'))[name] as (...args: unknown[]) => Promise<void>
    await run(flags, ...given.slice(0, -2))
  }

const describeRuns = (runs: Command): Command =>
  runs
    .argument('[run]')
    .description('list past runs, or show what one changed')
    .option('--json', 'print the journals as JSON')
    .action(action('runs'))

/** `x runs`. A run belongs to its skill, backend and caller, so it takes the flags that the run had. */
export function defineRunsCommand(runs: Command): void {
  addRuntimeFlags(describeRuns(runs).addOption(skillOption(undefined)))
}

/** Makes a command the shell client: a skill's `scripts/api.mjs`, `x api` or `x-cli-serve api`. */
export function defineApiCommand(api: Command, defaults: { skill?: string } = {}): Command {
  api.summary("call a skill's API from the shell").description("Find and call the operations of a skill's API.")
  // The runtime's flags may stand anywhere, also where a parent such as `x` has its own come first.
  api.enablePositionalOptions(false)
  api
    .command('search <words...>')
    .description('find the operations for a task')
    .option('--limit <count>', 'how many to show')
    .action(action('search'))
  api
    .command('describe <tool> [type]')
    .description("show an operation's arguments and reply, or one type")
    .action(action('describe'))
  api
    .command('call <tool> [values...]')
    .usage('<tool> [NAME=VALUE | NAME=@FILE]... [-] [options]')
    .description('call an operation; NAME may be dotted, @@ is a plain @, and - reads JSON from stdin')
    .option('--all', 'print every item of every page, or fail')
    .option('--select <paths>', 'keep only these fields, such as id,owner.name')
    .option('--out <file>', 'write the data, or the download, to this file')
    .option('--yes', 'confirm an operation that asks for it')
    .option('--plan', 'print what the call would change, for run --apply')
    .option('--unchecked', 'send the arguments as given, where the document is wrong')
    .action(action('call'))
  api
    .command('run [file]')
    .description('run a script from a file or from stdin')
    .option('--yes <tools>', 'confirm these operations, such as deleteIssue,deleteLabel')
    .option('--plan', 'read, but write nothing, and print what the script would change')
    .option('--apply <id>', 'write what that plan shows')
    .action(action('run'))
  api
    .command('undo <run>')
    .description('take back what a script or workflow wrote')
    .option('--yes <tools>', 'confirm these operations, such as deleteIssue,deleteLabel')
    .action(action('undo'))
  describeRuns(api.command('runs'))
  api
    .command('login')
    .description('log in as yourself, in a browser or with a code')
    .option('--device', 'get a code to enter on any device')
    .option('--no-browser', 'only print the address, and wait')
    .option('--api <name>', ONE_API)
    .action(action('login'))
  api
    .command('logout')
    .description('forget the login, and revoke it')
    .option('--api <name>', ONE_API)
    .action(action('logout'))
  api
    .command('status')
    .description('say whether you are logged in')
    .option('--api <name>', ONE_API)
    .action(action('status'))
  addRuntimeFlags(api.addOption(skillOption(defaults.skill)))
  return api.optionsGroup('Options:').addHelpText('after', EXAMPLES)
}
