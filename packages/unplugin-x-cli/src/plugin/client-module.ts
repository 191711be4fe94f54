// `#x-cli/<name>`: the client as a virtual module, in plain JavaScript, so that it needs no TypeScript loader.
import path from 'node:path'
import {
  listClientModules,
  type OutputFile,
  readClientSettings,
  SKILL_ENTRY,
  type SkillState,
  skillModule,
} from '@x-cli/compiler/building'
import { didYouMean, memoize } from '@x-cli/util'
import type { UnpluginOptions } from 'unplugin'
import { type Host, openSkillNames } from './host.js'
import { watchedSources } from './watched-sources.js'

export const IMPORTED = /^#x-cli\//
export const RESOLVED = /x-cli-client:/
const RESOLVED_PREFIX = '\0x-cli-client:'

export function clientModuleHooks(host: Host): Pick<UnpluginOptions, 'resolveId' | 'load'> {
  const skillNamed = (name: string): SkillState | undefined =>
    host.session.state.skills.find((skill) => skill.name === name)
  return {
    resolveId: {
      filter: { id: IMPORTED },
      handler(id) {
        const target = id.replace(IMPORTED, '')
        const { name } = partsOf(target)
        if (skillNamed(name) || !host.session.state.ok) return RESOLVED_PREFIX + target
        const names = openSkillNames()
        // Another instance of the plugin has it.
        if (names.includes(name)) return undefined
        const remedy = didYouMean(name, names) || ` The skills are ${names.join(', ')}.`
        throw new Error(`${id} names no skill.${remedy}`)
      },
    },
    load: {
      filter: { id: RESOLVED },
      async handler(id) {
        const { name, entry } = partsOf(id.slice(id.indexOf(':') + 1))
        const state = await host.current()
        const skill = state.skills.find((skill) => skill.name === name)
        if (!skill && state.ok && openSkillNames().includes(name)) return undefined
        if (!skill && state.ok) throw new Error(`#x-cli/${name} names no skill.`)
        // A cache on disk would outlive a change of the options, a URL, or a source whose client is written later.
        const native = this.getNativeBuildContext?.()
        if (native && 'loaderContext' in native) native.loaderContext?.cacheable(false)
        const clientFolder = entry === SKILL_ENTRY ? undefined : clientPaths(skill, host.root)
        for (const file of clientFolder ?? watchedSources(host)) this.addWatchFile(file)
        if (!skill) throw new Error(`#x-cli/${name} does not exist until the errors in its sources are fixed.`)
        return moduleSource(skill, entry)
      },
    },
  }
}

/** By a skill's `formats`, which stand for one build of it, since webpack asks again in each compilation. */
const builds = memoize((_formats: object) => ({
  client: undefined as Promise<OutputFile[]> | undefined,
  sources: new Map<string, string>(),
}))

const loadClient = (skill: SkillState): Promise<OutputFile[]> =>
  (builds(skill.formats).client ??= skill.listClientFiles())

async function moduleSource(skill: SkillState, entry: string): Promise<string> {
  const { sources } = builds(skill.formats)
  const source =
    sources.get(entry) ??
    (entry === SKILL_ENTRY ? skillModule(skill.ir) : await asJavaScript(await loadClient(skill), entry))
  sources.set(entry, source)
  return source
}

/** Every module of a skill, by what follows `#x-cli/`. */
export async function allModules(skill: SkillState): Promise<Map<string, string>> {
  const targets = listClientModules(skill.name, await loadClient(skill)).values()
  const modules = new Map<string, string>()
  for (const target of [...targets, `${skill.name}/${SKILL_ENTRY}`]) {
    modules.set(target, await moduleSource(skill, partsOf(target).entry))
  }
  return modules
}

function partsOf(target: string): { name: string; entry: string } {
  const [name = '', ...rest] = target.split('/')
  return { name, entry: rest.join('/') || 'index' }
}

function clientPaths(skill: SkillState | undefined, root: string): string[] | undefined {
  const dir = readClientSettings(skill?.options).dir
  return dir ? skill?.client?.map((file) => path.resolve(root, dir, file.path)) : undefined
}

/** A client's files import only types of each other, so each stands alone once its types are gone. */
async function asJavaScript(files: OutputFile[], entry: string): Promise<string> {
  const file = files.find((candidate) => [`${entry}.ts`, `${entry}/index.ts`].includes(candidate.path))
  if (!file) throw new Error(`The client has no entry "${entry}".`)
  const { transform } = await import('esbuild')
  return (await transform(file.content, { loader: 'ts', target: 'es2022' })).code
}
