// A compilation looks outside itself only through `observe`, so the cache can look again and compare what it finds.
import { AsyncLocalStorage } from 'node:async_hooks'
import { createHash } from 'node:crypto'
import { messageOf } from '@x-cli/util'

/** Each has a row in cache/repeat.ts. */
export type Probe = 'bytes' | 'kind' | 'real-path' | 'bundler-configs' | 'glob' | 'url' | 'module' | 'server' | 'tools'

export interface Observation {
  probe: Probe
  /** As JSON data. */
  args: unknown[]
  /** A digest of the result, or of the error. */
  digest: string
}

export const digestValue = (value: unknown): string =>
  createHash('sha256')
    .update(value instanceof Uint8Array ? value : JSON.stringify([value]))
    .digest('base64url')

/** What one compilation has observed, in order. */
export class ObservationLog {
  readonly observations = new Map<string, Observation>()
  /** False if the compilation depends on something that no probe can repeat. */
  isComplete = true
  /** Slow results that an earlier log has paid for. Each is used once. */
  readonly prepaid: Map<string, Promise<unknown>>
  readonly results = new Map<string, Promise<unknown>>()

  constructor(earlier?: ObservationLog) {
    this.prepaid = new Map(earlier?.results)
  }

  add(probe: Probe, args: unknown[], result: unknown): void {
    const [key, digest] = [observationKey(probe, args), digestValue(result)]
    if ((this.observations.get(key)?.digest ?? digest) !== digest) this.isComplete = false
    this.observations.set(key, { probe, args, digest })
  }
}

export const observationKey = (probe: Probe, args: unknown[]): string => JSON.stringify([probe, args])

const currentLog = new AsyncLocalStorage<ObservationLog>()
let openLogs = 0

export async function recordIn<Result>(log: ObservationLog, work: () => Promise<Result>): Promise<Result> {
  openLogs++
  try {
    return await currentLog.run(log, work)
  } finally {
    // While it is enabled, each promise of the bundler's costs more.
    if (--openLogs === 0) currentLog.disable()
  }
}

export function observe<Result>(probe: Probe, args: unknown[], look: () => Result): Result {
  const log = currentLog.getStore()
  try {
    const result = look()
    log?.add(probe, args, result)
    return result
  } catch (error) {
    log?.add(probe, args, { error: messageOf(error) })
    throw error
  }
}

/** For a fetch or a program's run, which a build must not make twice because the cache has just made it. */
export async function observeSlow<Result>(probe: Probe, args: unknown[], look: () => Promise<Result>): Promise<Result> {
  const log = currentLog.getStore()
  if (!log) return look()
  const key = observationKey(probe, args)
  const pending = (log.prepaid.get(key) as Promise<Result> | undefined) ?? look()
  log.prepaid.delete(key)
  log.results.set(key, pending)
  log.add(probe, args, await pending.catch((error) => ({ error: messageOf(error) })))
  return pending
}

/** Keeps this compilation out of the cache. */
export function markUnrepeatable(): void {
  const log = currentLog.getStore()
  if (log) log.isComplete = false
}
