import fs from 'node:fs'
import path from 'node:path'
import { RUNTIME_PATH, staleOutput, writeOutput } from '@x-cli/compiler'
import { type Ir, shortHash, shortNameOf, toolsOf } from '@x-cli/ir'
import type { InstalledFlags } from '@x-cli/serve'
import { mapValues, UsageError } from '@x-cli/util'
import { withServer } from './agent-config.js'
import { type Agent, placesOf, type Scope, type ServerEntry, unsafeNames } from './agents.js'
import { type BaseUrls, removeUrlSecrets } from './base-urls.js'
import { installedFiles } from './installed-copy.js'
import type { FoundSkill } from './skill-folders.js'
import { openUserFile } from './user-file.js'
import { settingVariables, skillVariables } from './variables.js'

/** With a hash, this leaves a short name its 40 characters in every host. */
const SERVER_STEM_LENGTH = 11

export interface Skill extends FoundSkill {
  baseUrls: BaseUrls
}

export interface Setup {
  scope: Scope
  /** A hosted MCP server, with the variable that holds its bearer token. */
  hosted: { url: string; tokenVariable: string | undefined } | undefined
  flags: InstalledFlags
  /** Reads one of the files that a skill carries in `scripts`. */
  runtime(name: string): Uint8Array
}

export interface Step {
  target: string
  what: string
  /** It is a copy that follows a build. */
  isCopy: boolean
  isCurrent: boolean
  apply(): void
}

export function planInstall(agent: Agent, skills: Skill[], given: Setup): Step[] {
  const places = placesOf(agent, given.scope)
  const config = openUserFile(places.config)
  const steps: Step[] = []
  const entries: string[] = []
  let text = config.text
  for (const skill of skills) {
    const target = path.join(places.skills, skill.ir.name)
    const setup = { ...given, flags: { ...given.flags, auth: given.flags.auth ?? skill.authFile } }
    steps.push(copyStep(skill, target, setup))
    const { hosted } = setup
    const entry = hosted ? remoteEntry(agent, hosted) : localEntry(agent, skill, target, setup)
    const [name, otherName] = serverNames(agent, skill.ir)
    text = withServer(text, { file: places.config, key: agent.key, name, otherName, entry })
    entries.push(`${agent.key}.${name} = ${formatEntry(entry)}`)
  }
  const isCurrent = text === config.text
  return [
    ...steps,
    { target: places.config, what: entries.join(', '), isCopy: false, isCurrent, apply: () => config.save(text) },
  ]
}

/** For the terminal, without the login or the query of a URL. */
const formatEntry = (entry: ServerEntry): string =>
  JSON.stringify(entry)
    .replace(/(?<=:\/\/)[^/"]+@/g, '[redacted]@')
    .replace(/(:\/\/[^"?]*\?)[^"]+/g, '$1[redacted]')

function remoteEntry({ remote }: Agent, { url, tokenVariable }: NonNullable<Setup['hosted']>): ServerEntry {
  if (remote) return remote(url, tokenVariable)
  throw new UsageError("This agent's config takes no hosted server. Add the address in its settings, as a connector.")
}

function copyStep(
  { ir, description, folders: [source], baseUrls }: Skill,
  target: string,
  { flags, runtime }: Setup,
): Step {
  const installation = {
    source: source && path.resolve(source),
    baseUrls: mapValues(baseUrls, removeUrlSecrets),
    flags,
  }
  const files = installedFiles(ir, description, installation, runtime)
  const isCurrent = staleOutput(target, files).length === 0
  return {
    target,
    what: `the skill, ${files.length} files`,
    isCopy: source !== undefined,
    isCurrent,
    apply: () => writeOutput(target, files),
  }
}

export const shortServerName = (skill: string): string =>
  `${skill.slice(0, SERVER_STEM_LENGTH).replace(/-$/, '')}-${shortHash(skill)}`

/** The name to use, then the other. A host's permissions name the server, so it is shortened only where it must be. */
function serverNames(agent: Agent, ir: Ir): [string, string] {
  const short = shortServerName(ir.name)
  const tools = toolsOf(ir).map((tool) => shortNameOf(ir, tool))
  const lostWith = (server: string): number => unsafeNames(agent, server, tools).length
  return lostWith(short) < lostWith(ir.name) ? [short, ir.name] : [ir.name, short]
}

/** The server runs from the build's own folder where that has the runtime, so that each build reaches the agent. */
function localEntry(agent: Agent, { ir, folders, baseUrls }: Skill, copy: string, { flags }: Setup): ServerEntry {
  const dir = folders.find((folder) => fs.existsSync(path.join(folder, RUNTIME_PATH))) ?? copy
  const args = [
    path.resolve(dir, RUNTIME_PATH),
    '--mcp',
    '--lean',
    ...(agent.flags ?? []),
    ...Object.entries(baseUrls).flatMap(([api, url]) => ['--base-url', api ? `${api}=${url}` : url]),
    ...(flags.auth ? ['--auth', flags.auth] : []),
    ...(flags.readOnly ? ['--read-only'] : []),
    ...(flags.mock ? ['--mock'] : []),
    ...(flags.projectFiles ? ['--project-files', flags.projectFiles] : []),
  ]
  const variables = [...skillVariables(ir, flags.auth ?? path.join(dir, 'auth.yaml')), ...settingVariables()]
  return { command: 'node', args, ...agent.local(variables) }
}
