// Builds one skill, again and again: from the cache if nothing has changed, and otherwise on top of its last build.
import type { Ir } from '@x-cli/ir'
import { listStorable, repeat } from '../cache/repeat.js'
import { type CacheSettings, readEntry, writeEntry } from '../cache/store.js'
import { digestValue, type Observation, ObservationLog, recordIn } from '../load/observe.js'
import type { SkillOptions } from '../options.js'
import type { OutputFile } from '../output-file.js'
import { isError } from '../problems/problem.js'
import { tracked } from '../watch/snapshot.js'
import type { BuildContext, BuiltSkill, Progress, SkillRun } from './build.js'
import { extendSkill } from './runs.js'
import { restoreSkill, type StoredSkill, storeSkill } from './stored-skill.js'

/** A rebuild is stored once the user has stopped saving, so it never delays the output. */
const STORE_AFTER_MS = 2000

export type SkillBuilder = (progress: Progress) => Promise<SkillRun>

interface Entry {
  observations: Observation[]
  inputs: SkillRun['inputs']
  skill: StoredSkill
}

export function createSkillBuilder(options: SkillOptions, context: BuildContext, cache?: CacheSettings): SkillBuilder {
  const { root, configFiles, moduleSettings } = context
  const builtIn = { ...options, emitters: undefined }
  const name = digestValue([root, configFiles, builtIn])
  let isFirst = true
  let lastGood: Ir | undefined
  let timer: NodeJS.Timeout | undefined

  async function compile(progress: Progress): Promise<SkillRun> {
    const run = await (await import('./build.js')).buildSkill(options, context, progress, lastGood)
    lastGood = run.skill?.ir ?? lastGood
    return run
  }

  async function restoreOrCompile(cache: CacheSettings, progress: Progress): Promise<SkillRun> {
    const entry = isFirst ? readEntry<Entry>(cache, name) : undefined
    const files = new Set<string>()
    const repeated = entry && (await repeat(entry.observations, { options: builtIn, moduleSettings, files }))
    const withImported = ({ inputs }: Pick<SkillRun, 'inputs'>): SkillRun['inputs'] => ({
      ...inputs,
      files: [...new Set([...inputs.files, ...files])],
    })
    if (entry && repeated?.isSame) {
      const skill = withCachedClient(restoreSkill(entry.skill, options), cache, name, entry.observations)
      return { skill, problems: skill.problems, inputs: withImported(entry) }
    }
    const log = new ObservationLog(repeated?.log)
    const compiled = await recordIn(log, () => compile(progress))
    const run = { ...compiled, inputs: withImported(compiled) }
    const { skill, problems, inputs } = run
    const observations = listStorable(log, builtIn)
    if (!skill || !observations || problems.some(isError)) return run
    const store = (): void =>
      writeEntry(cache, name, { observations, inputs, skill: storeSkill(skill) } satisfies Entry)
    clearTimeout(timer)
    if (isFirst) store()
    else timer = setTimeout(store, STORE_AFTER_MS).unref()
    return { ...run, skill: withCachedClient(skill, cache, name, observations) }
  }

  return tracked(async (progress: Progress) => {
    const run = await (cache ? restoreOrCompile(cache, progress) : compile(progress))
    isFirst = false
    if (!run.skill || !options.emitters?.length) return run
    return (await import('./own-emitters.js')).runOwnEmitters(run, run.skill, progress)
  })
}

/** Without the `client` option, a client is made only when a bundle imports it, so it has an entry of its own. */
function withCachedClient(skill: BuiltSkill, cache: CacheSettings, name: string, observed: Observation[]): BuiltSkill {
  if (skill.client) return skill
  async function listClientFiles(): Promise<OutputFile[]> {
    const ofBuild = { ...cache, version: digestValue([cache.version, observed]) }
    const stored = readEntry<OutputFile[]>(ofBuild, `${name}-client`)
    if (stored) return stored
    const files = await skill.listClientFiles()
    writeEntry(ofBuild, `${name}-client`, files)
    return files
  }
  return extendSkill(skill, { listClientFiles })
}
