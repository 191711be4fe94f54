import { foldName } from '@x-cli/ir'
import type { Project } from '../load/inputs.js'
import type { SkillOptions } from '../options.js'
import type { Api } from './api.js'
import { compileDocument } from './compile.js'

/** One document of a skill, as it was written. */
export interface SourceApi {
  /** Its key in `apis`. A skill's only document has none. */
  name: string | undefined
  options: SkillOptions
  api: Api
}

const API_NAME = /^[a-z][a-z\d_-]{0,23}$/i
/** `#x-cli/<skill>/<name>` and a script's `api.<name>` mean something else. */
const RESERVED_NAMES = ['skill', 'tools', 'index', 'then', 'constructor']
/** These say something about one document, so beside `apis` they could only be guessed at. */
const ONE_DOCUMENT_OPTIONS = ['openapi', 'baseUrl', 'overlays'] as const
const MAX_TOOL_NAME = 64
const MIN_OWN_NAME = 12

/** Undefined if a document cannot be read at all. */
export async function readApis(options: SkillOptions, project: Project): Promise<SourceApi[] | undefined> {
  const faults = options.apis ? faultsOfApis(options) : []
  for (const fault of faults) project.reporter.error('invalid-option', fault)
  if (faults.length > 0) return undefined
  const wanted = options.apis ? optionsByApi(options) : options.openapi ? [{ name: undefined, options }] : []
  const apis: SourceApi[] = []
  for (const each of wanted) {
    const api = await compileDocument(each.options.openapi as string, each.options, project)
    if (api) apis.push({ ...each, api })
  }
  return apis.length === wanted.length ? apis : undefined
}

function optionsByApi({ apis = {}, operations: _, ...shared }: SkillOptions): Omit<SourceApi, 'api'>[] {
  return Object.entries(apis).map(([name, own]) => {
    const maxLength = (shared.toolNames?.maxLength ?? MAX_TOOL_NAME) - name.length - 1
    const given = Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined))
    return { name, options: { ...shared, ...given, toolNames: { ...shared.toolNames, maxLength } } }
  })
}

function faultsOfApis(options: SkillOptions): string[] {
  const names = Object.keys(options.apis ?? {})
  const misplaced = [...ONE_DOCUMENT_OPTIONS, 'include' as const, 'exclude' as const].filter((key) => options[key])
  const room = (options.toolNames?.maxLength ?? MAX_TOOL_NAME) - MIN_OWN_NAME - 1
  return [
    ...(names.length === 0 ? ['The option "apis" is empty.'] : []),
    ...misplaced.map((key) => `With "apis", "${key}" belongs in the entry of each API.`),
    ...names.flatMap((name) => {
      const twin = names.find((other) => foldName(other) === foldName(name))
      const fault = [
        !API_NAME.test(name) && 'It is part of tool names: a letter, then up to 23 letters, digits, "_" or "-"',
        RESERVED_NAMES.includes(name) && 'That name is built in',
        twin !== name && `It is too like "${twin}"`,
        name.length > room && 'toolNames.maxLength leaves too little room after it',
      ].find(Boolean)
      return fault ? [`An API cannot be named "${name}". ${fault}.`] : []
    }),
  ]
}
