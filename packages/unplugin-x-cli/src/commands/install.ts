import fs from 'node:fs'
import path from 'node:path'
import { webBaseUrl } from '@x-cli/compiler'
import type { Ir } from '@x-cli/ir'
import { basePathOf } from '@x-cli/runtime'
import { readIr } from '@x-cli/serve/skill-folder/ir-file'
import { InputError, UsageError } from '@x-cli/util'
import { type Command, InvalidArgumentError, Option } from 'commander'
import { AGENTS, type AgentName } from '../setup/agents.js'
import { type Installation, planInstall } from '../setup/install.js'
import { findOutDir, findSkills } from '../setup/skill-folders.js'
import { say } from './report.js'

interface InstallFlags {
  agent: AgentName[]
  skill?: string
  user?: boolean
  url?: string
  baseUrl?: string
  auth?: string
  readOnly?: boolean
  dryRun?: boolean
}

const EXAMPLES = `
Examples:
  x install --agent claude --base-url http://localhost:3000
  x install ./petstore --agent codex --agent cursor --user --dry-run
  x install --agent vscode --url https://mcp.example.com/mcp`

export function defineInstallCommand(program: Command): void {
  program
    .command('install')
    .description('put a skill and its MCP entry where an agent looks')
    .argument('[skill]', "a skill's folder, or a build's output (default: this project's)")
    .addOption(new Option('-s, --skill <dir>', 'the same as the argument').hideHelp())
    .requiredOption('-a, --agent <name>', `${Object.keys(AGENTS).join(', ')}; repeatable`, collectAgents)
    .option('--user', 'install for every project, in the home folder')
    .option('--base-url <url>', "the backend, in place of the document's servers", webUrl)
    .option('--auth <file>', 'the credentials file for the backend')
    .option('--read-only', 'run only what reads')
    .addOption(
      new Option('--url <url>', 'use a hosted MCP server, and start none')
        .argParser(webUrl)
        .conflicts(['baseUrl', 'auth', 'readOnly']),
    )
    .option('--dry-run', 'show what would be written')
    .addHelpText('after', EXAMPLES)
    .action(install)
}

function collectAgents(value: string, earlier: string[] = []): string[] {
  const names = value.split(',').map((name) => name.trim().toLowerCase())
  const unknown = names.find((name) => !Object.hasOwn(AGENTS, name))
  if (unknown === undefined) return [...earlier, ...names]
  throw new UsageError(`There is no agent "${unknown}". The agents are ${Object.keys(AGENTS).join(', ')}.`)
}

function webUrl(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text
  throw new InvalidArgumentError('It must be a whole http or https URL, such as http://localhost:3000.')
}

async function install(source: string | undefined, flags: InstallFlags): Promise<void> {
  const skills = findSkills(source ?? flags.skill ?? (await findOutDir()))
  if (flags.auth && !fs.existsSync(flags.auth)) throw new InputError(`There is no credentials file ${flags.auth}.`)
  if (flags.url && skills.length > 1) throw new UsageError("A hosted server has one skill: name that skill's folder.")
  const installation: Installation = {
    scope: flags.user ? 'user' : 'project',
    url: flags.url,
    baseUrl: flags.baseUrl,
    runtimeFlags: [
      ...(flags.auth ? ['--auth', path.resolve(flags.auth)] : []),
      ...(flags.readOnly ? ['--read-only'] : []),
    ],
  }
  // Every config is read before any is written, so a broken one changes nothing.
  const steps = []
  for (const name of new Set(flags.agent)) steps.push(...(await planInstall(AGENTS[name], skills, installation)))
  for (const { target, what, isCurrent, apply } of steps) {
    if (!isCurrent && !flags.dryRun) apply()
    const verb = isCurrent ? 'Up to date:' : flags.dryRun ? 'Would write' : 'Wrote'
    say(`${verb} ${flags.user ? target : path.relative(process.cwd(), target)}: ${what}`)
  }
  if (!flags.url) for (const [dir] of skills) warnOfBaseUrl(await readIr(dir), flags.baseUrl)
}

/** Either slip would otherwise show only in the agent's first call. */
function warnOfBaseUrl(ir: Ir, baseUrl: string | undefined): void {
  if (ir.domains.length === 0) return
  const basePath = basePathOf(ir)
  if (!baseUrl && !webBaseUrl(ir)) {
    say(`warning: ${ir.name} names no host. Run this again with --base-url, as in http://localhost:3000${basePath}`)
  } else if (baseUrl && basePath && new URL(baseUrl).pathname === '/') {
    say(`warning: --base-url also replaces the path of ${ir.name}'s server. Add ${basePath} if your backend has it.`)
  }
}
