import { foldName } from '@x-cli/ir'
import type { Project } from '../load/inputs.js'
import { API_SOURCES, type SkillOptions } from '../options.js'
import { addSources, findSources } from '../sources.js'
import { NO_TOOLS, type SourceApi } from '../toolset.js'

const API_NAME = /^[a-z][a-z\d_-]{0,23}$/i
/** `#x-cli/<skill>/<name>` and a script's `api.<name>` mean something else. */
const RESERVED_NAMES = ['skill', 'tools', 'index', 'then', 'constructor']
/** These say something about one document, so beside `apis` they could only be guessed at. */
const ONE_DOCUMENT_OPTIONS = [...API_SOURCES, 'baseUrl', 'overlays'] as const
const MAX_TOOL_NAME = 64
const MIN_OWN_NAME = 12

/** Undefined if a document cannot be read at all. */
export async function readApis(options: SkillOptions, project: Project): Promise<SourceApi[] | undefined> {
  const faults = [
    ...(options.apis ? faultsOfApis(options) : []),
    ...[options, ...Object.values(options.apis ?? {})].flatMap(findSourceFault),
  ]
  for (const fault of faults) project.reporter.error('invalid-option', fault)
  if (faults.length > 0) return undefined
  const apis: SourceApi[] = []
  for (const each of options.apis ? optionsByApi(options) : [{ name: undefined, options }]) {
    const sources = findSources(each.options, 'api')
    if (sources.length > 0) apis.push({ ...each, api: await addSources(NO_TOOLS, sources, each.options, project) })
  }
  return apis.some(({ api }) => api.isIncomplete) ? undefined : apis
}

function optionsByApi({ apis = {}, operations: _, ...shared }: SkillOptions): Omit<SourceApi, 'api'>[] {
  return Object.entries(apis).map(([name, own]) => {
    const maxLength = (shared.toolNames?.maxLength ?? MAX_TOOL_NAME) - name.length - 1
    const given = Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined))
    return { name, options: { ...shared, ...given, toolNames: { ...shared.toolNames, maxLength } } }
  })
}

function findSourceFault(api: SkillOptions): string[] {
  const keys = API_SOURCES.filter((key) => api[key])
  // An address, credentials and rules belong to one backend.
  if (keys.length > 1)
    return [`"${keys.join('" and "')}" each describe an API. Give each an entry of its own in "apis".`]
  const isIgnored = keys[0] && keys[0] !== 'openapi' && [api.overlays ?? []].flat().length > 0
  return isIgnored
    ? [`"overlays" change only an OpenAPI document. With "${keys[0]}", use "exclude" and "operations".`]
    : []
}

function faultsOfApis(options: SkillOptions): string[] {
  const names = Object.keys(options.apis ?? {})
  const misplaced = [...ONE_DOCUMENT_OPTIONS, 'include' as const, 'exclude' as const].filter((key) => options[key])
  const undescribed = names.filter((name) => findSources(options.apis?.[name] ?? {}, 'api').length === 0)
  const room = (options.toolNames?.maxLength ?? MAX_TOOL_NAME) - MIN_OWN_NAME - 1
  return [
    ...(names.length === 0 ? ['The option "apis" is empty.'] : []),
    ...undescribed.map(
      (name) => `The API "${name}" has no document. Give it ${API_SOURCES.map((key) => `"${key}"`).join(' or ')}.`,
    ),
    ...misplaced.map((key) => `With "apis", "${key}" belongs in the entry of each API.`),
    ...names.flatMap((name) => {
      const first = names.find((other) => foldName(other) === foldName(name))
      const fault = [
        !API_NAME.test(name) && 'It is part of tool names: a letter, then up to 23 letters, digits, "_" or "-"',
        RESERVED_NAMES.includes(name) && 'That name is built in',
        first !== name && `It is too like "${first}"`,
        name.length > room && 'toolNames.maxLength leaves too little room after it',
      ].find(Boolean)
      return fault ? [`An API cannot be named "${name}". ${fault}.`] : []
    }),
  ]
}
