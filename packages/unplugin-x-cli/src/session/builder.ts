import path from 'node:path'
import { asOfStart, isSameSnapshot, type Snapshot, takeSnapshot } from '@x-cli/compiler/watch/snapshot'
import { resolveSettings } from '../options/resolve.js'
import type { Config, Options } from '../options/types.js'
import { type Build, build, type Progress } from './build.js'
import { createQueue } from './queue.js'

export interface Project {
  root: string
  options: Options
  /** What holds where neither the options nor the config file say otherwise. */
  defaults?: Config
}

/** Keeps a project's latest build, and makes a new one only when a source has changed. */
export interface Builder {
  current(progress?: Progress): Promise<Build>
  /** The folders that get output: their appearing is no change of a source. */
  outputFolders: Set<string>
}

export function createBuilder({ root, options, defaults = {} }: Project): Builder {
  const enqueue = createQueue()
  const outputFolders = new Set<string>()
  const isOurs = (entry: string): boolean =>
    [...outputFolders].some((folder) => (folder + path.sep).startsWith(entry + path.sep))
  let latest: { build: Build; snapshot: Snapshot } | undefined

  async function current(progress: Progress): Promise<Build> {
    const startedAt = Date.now()
    const before = latest ? takeSnapshot(latest.build.inputs, isOurs) : new Map()
    if (latest && isSameSnapshot(before, latest.snapshot)) return latest.build
    const fresh = await build(await resolveSettings(options, defaults, root), root, progress)
    latest = { build: fresh, snapshot: asOfStart(takeSnapshot(fresh.inputs, isOurs), before, startedAt) }
    return fresh
  }

  return { current: (progress = () => {}) => enqueue(() => current(progress)), outputFolders }
}
