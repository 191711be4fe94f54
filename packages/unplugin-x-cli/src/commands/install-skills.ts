// What `x install` and a skill's own scripts/install.mjs share.
import fs from 'node:fs'
import path from 'node:path'
import { skillName } from '@x-cli/compiler'
import { listSkillSecrets } from '@x-cli/ir'
import { httpUrl } from '@x-cli/serve'
import { InputError, messageOf, UsageError } from '@x-cli/util'
import { type Command, Option } from 'commander'
import { AGENTS, type Agent, type AgentName, collectAgents } from '../setup/agents.js'
import { assignBaseUrls, baseUrlWarnings, type GivenUrl } from '../setup/base-urls.js'
import { planInstall, type Setup, type Skill } from '../setup/install.js'
import { findMissingPrograms } from '../setup/programs.js'
import { rememberCopy } from '../setup/refresh-copies.js'
import type { FoundSkill } from '../setup/skill-folders.js'
import { skillVariables } from '../setup/variables.js'
import { say } from './report.js'

export interface InstallFlags {
  agent: AgentName[]
  user?: boolean
  url?: string
  tokenEnv?: string
  baseUrl?: GivenUrl[]
  auth?: string
  readOnly?: true
  mock?: true
  uploads: boolean
  projectFiles?: string
  dryRun?: boolean
}

export function addInstallFlags(command: Command): Command {
  return command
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
      new Option('--project-files <dir>', "upload from this folder, in place of the project's").conflicts('uploads'),
    )
    .addOption(
      new Option('--url <url>', 'use a hosted MCP server, and start none')
        .argParser(httpUrl)
        .conflicts(['baseUrl', 'auth', 'readOnly', 'mock']),
    )
    .option('--token-env <name>', 'with --url: the environment variable that holds the bearer token', variableName)
    .option('--dry-run', 'show what would be written')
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

export function installSkills(found: FoundSkill[], flags: InstallFlags, runtime: Setup['runtime']): void {
  // The name becomes a folder's, and someone else may have written it.
  const misnamed = found.find(({ ir }) => skillName(ir.name) !== ir.name)
  if (misnamed) throw new InputError(`${JSON.stringify(misnamed.ir.name)} is not a skill's name. Nothing was changed.`)
  const urls = assignBaseUrls(
    found.map(({ ir }) => ir),
    flags.baseUrl ?? [],
  )
  const skills = found.map((skill): Skill => ({ ...skill, baseUrls: urls.get(skill.ir) ?? {} }))
  if (flags.url && skills.length > 1) throw new UsageError("A hosted server has one skill: name that skill's folder.")
  // Every config is read before any is written, so a broken one changes nothing.
  const steps = [...new Set(flags.agent)].flatMap((name) =>
    planInstall(AGENTS[name], skills, { ...readSetup(AGENTS[name], flags), runtime }),
  )
  for (const { target, what, isCopy, isCurrent, apply } of steps) {
    if (!isCurrent && !flags.dryRun) apply()
    const verb = isCurrent ? 'Up to date:' : flags.dryRun ? 'Would write' : 'Wrote'
    const relative = path.relative(process.cwd(), target)
    say(`${verb} ${flags.user || relative.startsWith('..') ? target : relative}: ${what}`)
    if (isCopy && !flags.dryRun) remember(target)
  }
  if (flags.url && !flags.tokenEnv) say('If the server asks for a bearer token, add --token-env NAME.')
  if (flags.url || flags.mock) return
  for (const note of skills.flatMap((skill) => listNeeds(skill, flags))) say(note)
  for (const warning of skills.flatMap(({ ir, baseUrls }) => baseUrlWarnings(ir, baseUrls))) say(`warning: ${warning}`)
}

/** What the user must still provide. */
function listNeeds({ ir, authFile }: Skill, { agent, auth }: InstallFlags): string[] {
  const missing = findMissingPrograms(ir, process.env.PATH)
  const variables = skillVariables(ir, auth ?? authFile).join(', ')
  const hasNoShell = agent.includes('claude-desktop')
  return [
    missing.length > 0 && `warning: ${ir.name} needs programs that are not installed here: ${missing.join(', ')}.`,
    variables &&
      (ir.login || listSkillSecrets(ir).length > 0) &&
      !hasNoShell &&
      `${ir.name} reads ${variables} from the agent's environment.`,
    variables &&
      hasNoShell &&
      `Claude Desktop passes on no variables. Put those that you need under "env" in the entry: ${variables}.`,
  ].flatMap((note) => note || [])
}

function readSetup(agent: Agent, flags: InstallFlags): Omit<Setup, 'runtime'> {
  const { user, url, tokenEnv, auth, readOnly, mock, uploads, projectFiles } = flags
  if (projectFiles && !fs.existsSync(projectFiles)) throw new InputError(`There is no folder ${projectFiles}.`)
  if (auth && !fs.existsSync(auth)) throw new InputError(`There is no credentials file ${auth}.`)
  if (tokenEnv && !url)
    throw new UsageError('--token-env needs --url. A local server reads the variables in auth.example.yaml.')
  // Installed for every project, a skill takes the folder in which the agent starts it.
  const usual = agent.project && (user ? '.' : process.cwd())
  const project = projectFiles ? path.resolve(projectFiles) : usual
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
