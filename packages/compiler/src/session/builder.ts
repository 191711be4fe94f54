import path from 'node:path'
import pLimit from 'p-limit'
import type { CacheSettings } from '../cache/store.js'
import { resolveSettings } from '../config/resolve.js'
import type { Config, Options } from '../config/types.js'
import type { Emitter } from '../emitter.js'
import { tracked } from '../watch/snapshot.js'
import type { Build, BuildContext, Progress, SkillRun } from './build.js'
import { joinRuns } from './runs.js'
import { createSkillBuilder, type SkillBuilder } from './skill-builder.js'

export interface Project extends BuildContext {
  options: Options
  /** What holds where neither the options nor the config file say otherwise. */
  defaults?: Config
  /** Without it nothing is cached. The option `cache` may turn it off, or name another folder. */
  cache?: CacheSettings
}

/** Gives a project's build: the very same object until a source changes, and then with only that skill made anew. */
export type Builder = (progress?: Progress) => Promise<Build>

export function createBuilder(project: Project): Builder {
  const { root, options, defaults = {} } = project
  const enqueue = pLimit(1)
  const resolve = tracked(() => resolveSettings(options, defaults, root))
  let skillBuilders = new Map<string, SkillBuilder>()
  let latest: { parts: object[]; build: Build } | undefined

  async function current(progress: Progress): Promise<Build> {
    const resolution = await resolve()
    const runs: SkillRun[] = []
    const cache = chooseCache(project, resolution.settings?.cache)
    const earlier = skillBuilders
    skillBuilders = new Map()
    for (const skill of resolution.settings?.skills ?? []) {
      const key = optionsKey(skill)
      const builder =
        earlier.get(key) ?? createSkillBuilder(skill, { ...project, configFiles: resolution.inputs.files }, cache)
      skillBuilders.set(key, builder)
      runs.push(await builder(progress))
    }
    const parts = [resolution, ...runs]
    if (!latest || parts.some((part, index) => part !== latest?.parts[index])) {
      latest = { parts, build: joinRuns(resolution, runs) }
    }
    return latest.build
  }

  return (progress = () => {}) => enqueue(() => current(progress))
}

function chooseCache({ root, cache }: Project, option: Config['cache']): CacheSettings | undefined {
  if (!cache || option === false) return undefined
  return typeof option === 'string' ? { ...cache, dir: path.resolve(root, option) } : cache
}

const ids = new WeakMap<object, number>()
let lastId = 0

function idOf(value: object): number {
  if (!ids.has(value)) ids.set(value, ++lastId)
  return ids.get(value) as number
}

/** Equal for options that give the same output. An emitter may close over anything, so it equals only itself. */
export const optionsKey = (options: unknown): string =>
  JSON.stringify(options, (key, value) =>
    key === 'emitters' && Array.isArray(value) && value.every((item) => typeof item?.emit === 'function')
      ? value.map((emitter: Emitter) => [emitter.name, idOf(emitter), idOf(emitter.emit)])
      : value,
  )
