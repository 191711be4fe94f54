import type { Ir } from '@x-cli/ir'
import pLimit from 'p-limit'
import { resolveSettings } from '../config/resolve.js'
import type { Config, Options } from '../config/types.js'
import type { Emitter } from '../emitter.js'
import type { SkillOptions } from '../options.js'
import { tracked } from '../watch/snapshot.js'
import { type Build, type BuildContext, buildSkill, joinRuns, type Progress, type SkillRun } from './build.js'

export interface Project extends BuildContext {
  options: Options
  /** What holds where neither the options nor the config file say otherwise. */
  defaults?: Config
}

/** Gives a project's build: the very same object until a source changes, and then with only that skill made anew. */
export type Builder = (progress?: Progress) => Promise<Build>

type SkillBuilder = (progress: Progress) => Promise<SkillRun>

function createSkillBuilder(options: SkillOptions, context: BuildContext): SkillBuilder {
  let lastGood: Ir | undefined
  return tracked(async (progress: Progress) => {
    const run = await buildSkill(options, context, progress, lastGood)
    lastGood = run.skill?.ir ?? lastGood
    return run
  })
}

export function createBuilder(project: Project): Builder {
  const { root, options, defaults = {} } = project
  const enqueue = pLimit(1)
  const resolve = tracked(() => resolveSettings(options, defaults, root))
  let skillBuilders = new Map<string, SkillBuilder>()
  let latest: { parts: object[]; build: Build } | undefined

  async function current(progress: Progress): Promise<Build> {
    const resolution = await resolve()
    const runs: SkillRun[] = []
    const earlier = skillBuilders
    skillBuilders = new Map()
    for (const skill of resolution.settings?.skills ?? []) {
      const key = optionsKey(skill)
      const builder =
        earlier.get(key) ?? createSkillBuilder(skill, { ...project, configFiles: resolution.inputs.files })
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
