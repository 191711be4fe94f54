import fs from 'node:fs'
import path from 'node:path'
import { type Change, compile, count, diffTools, type Job, readConfigFile, readJobs } from '@x-cli/compiler'
import type { Ir } from '@x-cli/ir'
import { readIr, readIrFile, repeated } from '@x-cli/serve'
import { InputError } from '@x-cli/util'
import type { Command } from 'commander'
import { findSkills } from '../setup/skill-folders.js'
import { printProblems, say } from './report.js'
import { nameSource } from './source-flags.js'

const HELP = `
Each side is a skill's folder, a build's output with several skills, an ir.json or an OpenAPI document.
Exits 1 if a call that worked may now fail or do something else: a tool or an argument is gone, a type is narrower,
a default, a command line, a workflow or the way to authenticate has changed, or a reply lost a field that is read.
It also exits 1 if a rule was loosened.`

export function defineDiffCommand(program: Command): void {
  program
    .command('diff')
    .description('list what changed for agents, and fail on a break')
    .argument('<old>', 'the earlier skill')
    .argument('<new>', 'the later skill')
    .option('--jobs <file>', 'job files, whose scripts read replies; repeatable (default: the option "jobs")', repeated)
    .option('--json', 'print the changes as JSON')
    .addHelpText('after', HELP)
    .action(diff)
}

const fails = ({ breaking, loosened }: Change): boolean => breaking || loosened === true

async function diff(oldPath: string, newPath: string, flags: { json?: boolean; jobs?: string[] }): Promise<void> {
  const [old, now] = [await skillsAt(oldPath), await skillsAt(newPath)]
  const jobs = await loadJobs(flags.jobs)
  const diffPair = isDocument(oldPath) === isDocument(newPath) ? diffTools : diffWithoutOptions
  const compare = (earlier: Ir, later: Ir): Change[] => diffPair(earlier, later, jobs)
  const isPair = old.length === 1 && now.length === 1
  const changes = isPair ? compare(old[0] as Ir, now[0] as Ir) : diffByName(old, now, compare)
  changes.sort((one, other) => Number(fails(other)) - Number(fails(one)))
  const lines = changes.map(
    ({ breaking, loosened, tool, message }) =>
      `${loosened ? 'looser' : breaking ? 'break ' : 'change'}  ${tool}: ${message.replace(/\p{Cc}/gu, ' ')}\n`,
  )
  process.stdout.write(flags.json ? `${JSON.stringify({ changes }, null, 2)}\n` : lines.join(''))
  const breaks = changes.filter(({ breaking }) => breaking).length
  const looser = changes.filter(({ loosened }) => loosened).length
  const ofRules = looser > 0 ? `${count(looser, 'loosened rule')}, ` : ''
  say(
    changes.length > 0
      ? `${count(breaks, 'break')}, ${ofRules}${count(changes.length - breaks - looser, 'other change')}.`
      : 'Nothing changed for agents.',
  )
  if (changes.some(fails)) process.exitCode = 1
}

/** Jobs are in no skill, so they come from the project. */
async function loadJobs(named: string[] | undefined): Promise<Job[]> {
  const root = process.cwd()
  const { config = {}, problems: ofConfig } = await readConfigFile(named ? { config: false } : {}, root)
  if (ofConfig.length > 0)
    say('warning: The config file has an error, so its jobs do not count. Name them with --jobs.')
  const listed = named ? [named] : (config.skills ?? [{}]).map(({ jobs = config.jobs }) => jobs)
  const read = await Promise.all([...new Set(listed)].map((paths) => readJobs(paths, root)))
  const problems = read.flatMap((each) => each.problems)
  if (problems.length === 0) return read.flatMap(({ jobs }) => jobs)
  printProblems(problems, root)
  throw new InputError('The jobs cannot be read, so nothing was compared.')
}

/** Between a build and a bare document. The document has none of the build's options, and `baseUrl` may be one. */
function diffWithoutOptions(old: Ir, now: Ir, jobs: Job[]): Change[] {
  const { name, lean, tool_mode, lean_tool_mode } = old
  return diffTools(old, { ...now, name, lean, tool_mode, lean_tool_mode }, jobs).map((change) =>
    change.tool === 'base_url' ? { ...change, breaking: false } : change,
  )
}

function diffByName(old: Ir[], now: Ir[], compare: typeof diffTools): Change[] {
  const added = now.filter(({ name }) => !old.some((earlier) => earlier.name === name))
  const kept = old.flatMap((earlier): Change[] => {
    const later = now.find(({ name }) => name === earlier.name)
    if (!later) return [{ breaking: true, tool: `${earlier.name}/*`, message: 'the skill was removed' }]
    return compare(earlier, later).map((change) => ({ ...change, tool: `${earlier.name}/${change.tool}` }))
  })
  return [...kept, ...added.map(({ name }) => ({ breaking: false, tool: `${name}/*`, message: 'the skill is new' }))]
}

const isFolder = (source: string): boolean => fs.statSync(source, { throwIfNoEntry: false })?.isDirectory() ?? false
const isDocument = (source: string): boolean => !isFolder(source) && !/(^|[._-])ir\.json$/.test(path.basename(source))

async function skillsAt(source: string): Promise<Ir[]> {
  if (isFolder(source)) return Promise.all(findSkills(source).map(([dir]) => readIr(dir)))
  if (!isDocument(source)) return [await readIrFile(source)]
  const { ir, problems } = await compile(nameSource(source), process.cwd())
  if (ir) return [ir]
  printProblems(problems, process.cwd())
  throw new InputError(`${source} does not compile, so nothing was compared.`)
}
