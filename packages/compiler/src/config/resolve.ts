import path from 'node:path'
import { isRecord } from '@x-cli/util'
import {
  API_SOURCES,
  DOCUMENT_SOURCES,
  type Format,
  findApiSource,
  readClientSettings,
  type SkillOptions,
} from '../options.js'
import { foldName, pathKey } from '../output/file-names.js'
import type { Problem } from '../problems/problem.js'
import type { Findings } from '../report/reporter.js'
import { readConfigFile } from './config-file.js'
import { readRedoclyApis, skillsForApis } from './redocly-apis.js'
import { findSameDocument } from './same-document.js'
import type { Config, Options } from './types.js'

const FORMATS: Format[] = ['markdown', 'anthropic', 'openai', 'mcp']
export const ARCHIVES_FOLDER = 'archives'
const ONE_SKILL_OPTIONS = [...API_SOURCES, 'apis', 'name', 'client'] as const

/** The options and the config file, put together. */
export interface Settings extends Pick<Config, 'outDir' | 'pack' | 'cache' | 'devServer'> {
  skills: SkillOptions[]
  /** Tells this project's skills from others in the same output folder. */
  owner: string
}

export interface Resolution extends Findings {
  /** Undefined if there is a problem. */
  settings: Settings | undefined
}

export const isBuiltIn = (format: string): format is Format => FORMATS.includes(format as Format)

export function formatsOf({ formats = FORMATS }: SkillOptions): Format[] {
  const named = formats.map((format) => (format === 'md' ? 'markdown' : format))
  return FORMATS.filter((format) => named.includes(format) || named.includes('all'))
}

/** `defaults` yield to the config file, and that to `options`. */
export async function resolveSettings(options: Options, defaults: Config, root: string): Promise<Resolution> {
  const { config = {}, problems, files } = await readConfigFile(options, root)
  const inputs = { files, directories: [] }
  if (problems.length > 0) return { settings: undefined, problems, inputs }
  const { config: _file, ...overrides } = options
  const namesNothing = !namesSources(defaults) && !namesSources(config) && !namesSources(options)
  // An alias and a path may name the same document, whose rules in the config file then still apply.
  const needsAliases = namesNothing || (options.openapi && namesSources(config))
  const redocly = needsAliases ? await readRedoclyApis(layered(defaults, config, overrides), root) : undefined
  inputs.files.push(...(redocly?.inputs.files ?? []))
  if (namesNothing && redocly?.problems.length) return { settings: undefined, problems: redocly.problems, inputs }
  const found = namesNothing && redocly ? skillsForApis(redocly.documents, root) : {}
  const applying = await partThatApplies(config, options, root, redocly?.documents)
  const merged = layered<Config>(defaults, found, applying, overrides)
  const { skills: entries, outDir, pack, cache, devServer, ...shared } = merged
  // Options given beside a config file's list hold for every entry; beside their own list, they are its defaults.
  const lastWord = options.skills ? {} : overrides
  const skills = entries?.map((entry) => layered<SkillOptions>(shared, entry, lastWord)) ?? [shared]
  const conflicts = conflictsOf(merged, skills, root)
  if (conflicts.length > 0) return { settings: undefined, problems: conflicts.map(optionProblem), inputs }
  const owner = entries ? 'skills' : nameOwner(shared)
  return { settings: { skills, outDir, pack, cache, devServer, owner }, problems, inputs }
}

/** Only a document's path tells one project from another: other sources may hold an address or a secret. */
const nameOwner = (skill: SkillOptions): string =>
  String(
    skill.openapi ?? (skill.apis && Object.keys(skill.apis)) ?? skill.cliTools ?? API_SOURCES.find((key) => skill[key]),
  )

const namesApi = (options: SkillOptions): boolean => !!(findApiSource(options) || options.apis)
const namesSources = (config: Config): boolean => namesApi(config) || !!(config.skills || config.cliTools)

export const optionProblem = (message: string): Problem => ({ severity: 'error', code: 'invalid-option', message })

/** Where the options name their own documents, what the config file says about other documents does not apply. */
async function partThatApplies(
  config: Config,
  options: Options,
  root: string,
  aliases?: Map<string, string>,
): Promise<Config> {
  const { skills, ...shared } = config
  if (options.skills) return namesApi(shared) ? {} : shared
  if (options.apis && (skills || findApiSource(shared)) && !options.config) return {}
  if (options.mcp && namesApi(shared) && !shared.mcp && !options.config) return {}
  const key = DOCUMENT_SOURCES.find((each) => options[each])
  const candidates = skills ?? (namesApi(shared) ? [shared] : undefined)
  if (!key || !candidates) return config
  const entry = await findSameDocument(key, options, candidates, root, aliases)
  return entry || options.config ? layered(shared, entry ?? {}) : {}
}

function conflictsOf(merged: Config, skills: SkillOptions[], root: string): string[] {
  if (skills.length === 0) return ['The option "skills" is empty.']
  const misplaced = skills.length > 1 ? ONE_SKILL_OPTIONS.filter((key) => merged[key] !== undefined) : []
  if (misplaced.length > 0) return misplaced.map((key) => `With several skills, "${key}" belongs in each entry.`)
  const clients = skills
    .flatMap((skill) => [skill, ...Object.values(skill.apis ?? {})])
    .flatMap((each) => readClientSettings(each).dir ?? [])
    .map((dir) => pathKey(path.resolve(root, dir)))
  if (new Set(clients).size < clients.length) return ['Two skills have the same "client" folder. Give each its own.']
  const clashes = skills.flatMap(emitterClashes)
  if (clashes.length > 0) return [...new Set(clashes)]
  const isPackable = skills.flatMap(formatsOf).some((format) => format === 'anthropic' || format === 'mcp')
  if (merged.pack && !isPackable) return ['"pack" needs the anthropic or mcp format, and "formats" has neither.']
  return skills.flatMap((skill, index) => {
    const place = merged.skills ? `in skills[${index}]` : 'in the options or in x-cli.config.ts'
    return namesSources(skill)
      ? []
      : [`There is nothing to compile. Give "${API_SOURCES.join('", "')}" or "cliTools" ${place}.`]
  })
}

/** Each emitter has a folder of `outDir`, also where letter case does not count. */
function emitterClashes({ emitters = [] }: SkillOptions): string[] {
  const taken = [...FORMATS, ARCHIVES_FOLDER]
  return emitters.flatMap(({ name }) => {
    const isTaken = taken.includes(foldName(name))
    taken.push(foldName(name))
    return isTaken ? [`The emitter "${name}" has the folder of a built-in format or another emitter. Rename it.`] : []
  })
}

/** Later layers win. Groups of settings, such as `openai`, are merged field by field. */
function layered<Kind extends object>(...layers: Kind[]): Kind {
  const merged: Record<string, unknown> = {}
  for (const [key, given] of layers.flatMap(Object.entries)) {
    const earlier = merged[key]
    // `--client DIR` moves the client, and keeps its other settings.
    const value = key === 'client' && given && isRecord(earlier) ? readClientSettings({ client: given }) : given
    // One server's address or headers must not mix with another's.
    const isGroup = key !== 'mcp' && isRecord(earlier) && isRecord(value)
    if (value !== undefined) merged[key] = isGroup ? { ...earlier, ...value } : value
  }
  return merged as Kind
}
