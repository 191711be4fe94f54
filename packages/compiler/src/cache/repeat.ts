// Tells whether a compilation would find today what it found when it was stored.
import type { McpServer } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import pLimit from 'p-limit'
import { PARALLEL_FETCHES } from '../load/limits.js'
import type { ModuleSettings } from '../load/module-settings.js'
import { type Observation, ObservationLog, observationKey, type Probe, recordIn } from '../load/observe.js'
import { findKind, listBundlerConfigs, readBytes, realPath } from '../load/read.js'
import { fetchText, publicUrl } from '../load/remote.js'
import type { McpOptions, SkillOptions } from '../options.js'

export interface RepeatContext {
  options: SkillOptions
  moduleSettings: ModuleSettings | undefined
  /** Gets the files that code-first modules import today. */
  files: Set<string>
}

const PROBES: Record<Probe, (context: RepeatContext, ...args: never[]) => unknown> = {
  bytes: (_, file: string) => readBytes(file),
  kind: (_, file: string) => findKind(file),
  'real-path': (_, file: string) => realPath(file),
  'bundler-configs': (_, root: string) => listBundlerConfigs(root),
  glob: async (_, pattern: string, negations: string[], root: string) =>
    (await import('../load/glob.js')).matchGlob(pattern, negations, root),
  url: (_, url: string, json: string | null) => fetchText(url, undefined, json ?? undefined),
  module: async ({ files, moduleSettings }, file: string) =>
    (await import('../load/module-document.js')).runDocumentModule(file, files, moduleSettings),
  server: async (_, options: McpOptions, root: string) => (await import('../mcp/server.js')).findServer(options, root),
  tools: async (_, server: McpServer, root: string) => (await import('../mcp/listing.js')).fetchListing(server, root),
}

/** Repeats the observations in order, up to the first that differs. The log has what slow ones gave. */
export async function repeat(
  stored: Observation[],
  context: RepeatContext,
): Promise<{ isSame: boolean; log: ObservationLog }> {
  const log = new ObservationLog()
  const texts = listTexts(context.options)
  const limit = pLimit(PARALLEL_FETCHES)
  async function holds({ probe, args: written, digest }: Observation): Promise<boolean> {
    const args = probe === 'url' ? [texts[written[0] as number] ?? written[0], ...written.slice(1)] : written
    try {
      await PROBES[probe](context, ...(args as never[]))
    } catch {
      // The log has the error, which the stored compilation may have met too.
    }
    return log.observations.get(observationKey(probe, args))?.digest === digest
  }
  const isSame = await recordIn(log, async () => {
    for (const batch of batchFetches(stored)) {
      const results = await Promise.all(batch.map((each) => (batch.length > 1 ? limit(holds, each) : holds(each))))
      if (results.includes(false)) return false
    }
    return true
  })
  return { isSame, log }
}

/** Fetches in a row are made together, as the compilation made them. */
function batchFetches(observations: Observation[]): Observation[][] {
  const batches: Observation[][] = []
  for (const observation of observations) {
    const last = batches.at(-1)
    if (observation.probe === 'url' && last?.[0]?.probe === 'url') last.push(observation)
    else batches.push([observation])
  }
  return batches
}

/**
 * The observations as they may be stored. A URL's user and query can hold a secret, so a URL of the options is stored
 * as its position among their texts. Undefined if another URL has either, or the log is incomplete.
 */
export function listStorable(log: ObservationLog, options: SkillOptions): Observation[] | undefined {
  const texts = listTexts(options)
  const storable: Observation[] = []
  for (const observation of log.observations.values()) {
    const [url, ...rest] = observation.args as [string, ...unknown[]]
    if (observation.probe !== 'url') storable.push(observation)
    else if (texts.includes(url)) storable.push({ ...observation, args: [texts.indexOf(url), ...rest] })
    else if (publicUrl(url) === url) storable.push(observation)
    else return undefined
  }
  return log.isComplete ? storable : undefined
}

function listTexts(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(listTexts) : []
}
