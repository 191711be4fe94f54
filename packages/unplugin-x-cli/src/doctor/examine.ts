import fs from 'node:fs'
import path from 'node:path'
import { IR_PATH, type Ir, listMcpServers, listPrograms, listSkillSecrets } from '@x-cli/ir'
import { readIr } from '@x-cli/serve'
import { InputError, isRecord } from '@x-cli/util'
import { serversIn } from '../setup/agent-config.js'
import { AGENTS, type AgentName, type Places, unsafeNames } from '../setup/agents.js'
import { shortServerName } from '../setup/install.js'
import { findMissingPrograms } from '../setup/programs.js'
import { openUserFile } from '../setup/user-file.js'
import { skillVariables } from '../setup/variables.js'
import { buildAge, copyAge, type Project } from './age.js'
import { error, type Finding, ok, warning } from './finding.js'
import { listTools } from './handshake.js'
import { type Entry, flagIn, type LocalLaunch, launchOf, skillFolderOf } from './launch.js'
import { findLostFlags } from './lost-flags.js'
import { probeBackends } from './probe.js'
import { checkUpstreams } from './upstream.js'

const NAMES_SHOWN = 3

export interface Report {
  agent: AgentName
  config: string
  /** Undefined where the config cannot be read. */
  server?: string
  findings: Finding[]
}

/** A report for each of x-cli's servers in one config. No other server is started. */
export async function* examineConfig(
  agent: AgentName,
  places: Places,
  project: () => Promise<Project>,
): AsyncGenerator<Report> {
  const { config, skills } = places
  let servers: Record<string, unknown>
  try {
    servers = serversIn(openUserFile(config).text, { file: config, key: AGENTS[agent].key })
  } catch (fault) {
    yield { agent, config, findings: [findingOf(fault)] }
    return
  }
  const copies = (fs.existsSync(skills) ? fs.readdirSync(skills) : []).filter((name) =>
    fs.existsSync(path.join(skills, name, IR_PATH)),
  )
  for (const [server, entry] of Object.entries(servers)) {
    if (!isRecord(entry)) continue
    const { launch } = launchOf(agent, entry)
    const copy = copies.find((name) => name === server || shortServerName(name) === server)
    if ('url' in launch ? !copy : !skillFolderOf(launch)) continue
    const findings = await examineServer(agent, server, entry, project).catch((fault) => [findingOf(fault)])
    if (copy) findings.push(...(await copyAge(path.join(skills, copy)).catch((fault) => [findingOf(fault)])))
    yield { agent, config, server, findings }
  }
}

function findingOf(fault: unknown): Finding {
  if (fault instanceof InputError) return error(fault.message.replace(' Nothing was changed.', ''))
  throw fault
}

async function examineServer(
  agent: AgentName,
  server: string,
  entry: Entry,
  project: () => Promise<Project>,
): Promise<Finding[]> {
  const { launch, unset } = launchOf(agent, entry)
  if (unset.length > 0) return [error(`The entry needs ${unset.join(' and ')}, which is not set here.`)]
  const findings = entryFaults(agent, entry)
  const dir = 'url' in launch ? undefined : skillFolderOf(launch)
  const ir = dir === undefined ? undefined : await readIr(dir)
  const listed = await listTools(launch)
  findings.push('fault' in listed ? error(listed.fault) : ok(`The server lists ${listed.tools.length} tools.`))
  const unsafe = 'fault' in listed ? [] : unsafeNames(AGENTS[agent], server, listed.tools)
  if (unsafe.length > 0) {
    const remedy = ir ? 'Run x install again.' : 'Start the server with --lean.'
    findings.push(
      error(
        `The host drops or confuses ${unsafe.length} long names, such as ${unsafe.slice(0, NAMES_SHOWN).join(', ')}. ${remedy}`,
      ),
    )
  }
  if ('url' in launch || !ir || !dir) return findings
  findings.push(
    ...withheldVariables(agent, ir, dir, launch, entry),
    ...checkPrograms(ir, launch),
    ...(await findLostFlags(ir, dir, launch)),
    ...(await checkUpstreams(ir, dir, launch)),
    ...buildAge(ir, dir, await project()),
  )
  return 'fault' in listed
    ? findings
    : [...findings, ...(await probeBackends(ir, launch, hasCredential(ir, dir, launch)))]
}

function entryFaults(agent: AgentName, entry: Entry): Finding[] {
  return [
    (entry.enabled === false || entry.disabled === true) && warning('The entry is turned off.'),
    agent === 'claude' &&
      'url' in entry &&
      !entry.type &&
      error('The entry lacks "type": "http". Run x install again.'),
    'httpUrl' in entry && warning('"httpUrl" is deprecated. Run x install again.'),
  ].filter((finding) => finding !== false)
}

function checkPrograms(ir: Ir, { args, env }: LocalLaunch): Finding[] {
  const programs = listPrograms(ir)
  if (
    ir.cli_tools.length + listMcpServers(ir).length === 0 ||
    args.includes('--mock') ||
    args.includes('--deny-cli-tools')
  )
    return []
  const faults = [
    ...findMissingPrograms(ir, env.PATH ?? env.Path).map(
      (program) => `The program "${program}" is missing. Install it, or put it on the host's PATH.`,
    ),
    ...listSkillSecrets(ir).flatMap((name) =>
      env[name] || process.env[name] ? [] : `A tool needs the variable ${name}, which is not set.`,
    ),
  ]
  return faults.length > 0
    ? faults.map(error)
    : [ok(`Its programs are installed: ${programs.join(', ') || 'it needs none'}.`)]
}

const hasCredential = (ir: Ir, dir: string, { args, env }: LocalLaunch): boolean =>
  args.some((arg) => /^--(auth|extra-header|cert)|\/\/[^/]*@/.test(arg)) ||
  fs.existsSync(path.join(dir, 'auth.yaml')) ||
  skillVariables(ir, undefined).some((name) => env[name])

/** Those that are set here, and that the server would not get as they are. */
function withheldVariables(agent: AgentName, ir: Ir, dir: string, launch: LocalLaunch, entry: Entry): Finding[] {
  const authFile = path.resolve(launch.cwd, flagIn(launch, '--auth') ?? path.join(dir, 'auth.yaml'))
  const remedy = agent === 'claude-desktop' ? 'Put it under "env" in the entry.' : 'Run x install again.'
  return skillVariables(ir, authFile).flatMap((name) => {
    const [own, passed] = [process.env[name], launch.env[name]]
    const isPassedOn = isRecord(entry.env) && entry.env[name] === `\${${name}}`
    if (own && isPassedOn && own !== passed)
      return error(`The host changes ${name}, since its value has a $. Put it in an auth file.`)
    return own && !passed ? error(`${name} is set here, but the host keeps it from the server. ${remedy}`) : []
  })
}
