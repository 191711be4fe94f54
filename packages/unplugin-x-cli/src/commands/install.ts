import fs from 'node:fs'
import path from 'node:path'
import { httpUrl, readIr } from '@x-cli/serve'
import { InputError, messageOf, UsageError } from '@x-cli/util'
import { type Command, Option } from 'commander'
import { AGENTS, type AgentName, collectAgents } from '../setup/agents.js'
import { assignBaseUrls, baseUrlWarnings, type GivenUrl } from '../setup/base-urls.js'
import { planInstall, type Setup, type Skill } from '../setup/install.js'
import { rememberCopy } from '../setup/installed-copy.js'
import { findOutDir, findSkills } from '../setup/skill-folders.js'
import { say } from './report.js'

interface InstallFlags {
  agent: AgentName[]
  skill?: string
  user?: boolean
  url?: string
  tokenEnv?: string
  baseUrl?: GivenUrl[]
  auth?: string
  readOnly?: true
  mock?: true
  uploads: boolean
  dryRun?: boolean
}

const EXAMPLES = `
Examples:
  x install --agent claude --base-url http://localhost:3000
  x install ./petstore --agent codex --agent cursor --user --dry-run
  x install --agent vscode --url https://mcp.example.com/mcp --token-env SHOP_TOKEN`

export function defineInstallCommand(program: Command): void {
  program
    .command('install')
    .description('put a skill and its MCP entry where an agent looks')
    .argument('[skill]', "a skill's folder, or a build's output (default: this project's)")
    .addOption(new Option('-s, --skill <dir>', 'the same as the argument').hideHelp())
    .requiredOption('-a, --agent <name>', `${Object.keys(AGENTS).join(', ')}; repeatable`, collectAgents)
    .option('--user', 'install for every project, in the home folder')
    .option(
      '--base-url <[name=]url>',
      "the backend, in place of the document's servers; one for each skill or API",
      collectUrls,
    )
    .option('--auth <file>', 'the credentials file for the backend')
    .option('--read-only', 'run only what reads')
    .option('--mock', "put the mock in the backend's place")
    .option('--no-uploads', "let the agent upload none of the project's files")
    .addOption(
      new Option('--url <url>', 'use a hosted MCP server, and start none')
        .argParser(httpUrl)
        .conflicts(['baseUrl', 'auth', 'readOnly', 'mock']),
    )
    .option('--token-env <name>', 'with --url: the environment variable that holds the bearer token', variableName)
    .option('--dry-run', 'show what would be written')
    .addHelpText('after', EXAMPLES)
    .action(install)
}

function collectUrls(text: string, earlier: GivenUrl[] = []): GivenUrl[] {
  const [, name, url = text] = /^([^=:/]+)=(.*)$/s.exec(text) ?? []
  return [...earlier, { name, url: httpUrl(url) }]
}

function variableName(text: string): string {
  if (/^[A-Za-z_]\w*$/.test(text)) return text
  // Commander would print the value, which may be the token itself.
  throw new UsageError("--token-env takes a variable's name, such as SHOP_TOKEN, and not its value.")
}

async function install(source: string | undefined, flags: InstallFlags): Promise<void> {
  const skills = await readSkills(source ?? flags.skill ?? (await findOutDir()), flags.baseUrl ?? [])
  if (flags.url && skills.length > 1) throw new UsageError("A hosted server has one skill: name that skill's folder.")
  const setup = setupOf(flags)
  // Every config is read before any is written, so a broken one changes nothing.
  const steps = [...new Set(flags.agent)].flatMap((name) => planInstall(AGENTS[name], skills, setup))
  for (const { target, what, isCopy, isCurrent, apply } of steps) {
    if (!isCurrent && !flags.dryRun) apply()
    const verb = isCurrent ? 'Up to date:' : flags.dryRun ? 'Would write' : 'Wrote'
    say(`${verb} ${flags.user ? target : path.relative(process.cwd(), target)}: ${what}`)
    if (isCopy && !flags.dryRun) remember(target)
  }
  if (flags.url && !flags.tokenEnv) say('If the server asks for a bearer token, add --token-env NAME.')
  if (flags.url || flags.mock) return
  for (const warning of skills.flatMap(({ ir, baseUrls }) => baseUrlWarnings(ir, baseUrls))) say(`warning: ${warning}`)
}

async function readSkills(source: string, givenUrls: GivenUrl[]): Promise<Skill[]> {
  const skills = await Promise.all(
    findSkills(source).map(async (folders) => ({ folders, ir: await readIr(folders[0]) })),
  )
  const urls = assignBaseUrls(
    skills.map(({ ir }) => ir),
    givenUrls,
  )
  return skills.map((skill) => ({ ...skill, baseUrls: urls.get(skill.ir) ?? {} }))
}

function setupOf({ user, url, tokenEnv, auth, readOnly, mock, uploads }: InstallFlags): Setup {
  if (auth && !fs.existsSync(auth)) throw new InputError(`There is no credentials file ${auth}.`)
  if (tokenEnv && !url)
    throw new UsageError('--token-env needs --url. A local server reads the variables in auth.example.yaml.')
  // Installed for every project, a skill takes the folder in which the agent starts it.
  const project = user ? '.' : process.cwd()
  return {
    scope: user ? 'user' : 'project',
    hosted: url ? { url, tokenVariable: tokenEnv } : undefined,
    flags: { auth: auth && path.resolve(auth), readOnly, mock, projectFiles: uploads ? project : undefined },
  }
}

function remember(copy: string): void {
  try {
    rememberCopy(copy)
  } catch (error) {
    say(`warning: only a build in this folder will keep ${copy} current. ${messageOf(error)}`)
  }
}
