import type { Store } from '../core/store.js'
import { lostEntry } from './failure.js'

const MAX_CHARS = 32 * 1024 ** 2
const SWEEP_MS = 60_000

/** A store that lasts as long as its process. Past `maxChars` it drops its oldest entries, but never a counter. */
export function createMemoryStore(maxChars = MAX_CHARS): Store {
  const entries = new Map<string, { lines: string[]; expiresAt: number }>()
  const counters = new Map<string, { sum: number; expiresAt: number }>()
  let chars = 0
  let nextSweep = 0

  const isLive = <Kept extends { expiresAt: number }>(kept: Kept | undefined): kept is Kept =>
    kept !== undefined && kept.expiresAt > Date.now()

  function drop(key: string): void {
    for (const line of entries.get(key)?.lines ?? []) chars -= line.length
    entries.delete(key)
  }

  function sweep(): void {
    if (Date.now() < nextSweep) return
    nextSweep = Date.now() + SWEEP_MS
    for (const [key, entry] of entries) if (!isLive(entry)) drop(key)
    for (const [key, counter] of counters) if (!isLive(counter)) counters.delete(key)
  }

  function add(key: string, line: string): void {
    const entry = entries.get(key)
    if (!isLive(entry)) throw lostEntry()
    entry.lines.push(line)
    chars += line.length
    for (const oldest of entries.keys()) {
      if (chars <= maxChars || oldest === key) break
      drop(oldest)
    }
  }

  return {
    async read(key) {
      const entry = entries.get(key)
      return isLive(entry) ? [...entry.lines] : []
    },
    async create(key, line, lifetimeMs) {
      sweep()
      if (isLive(entries.get(key))) return false
      drop(key)
      entries.set(key, { lines: [], expiresAt: Date.now() + lifetimeMs })
      add(key, line)
      return true
    },
    append: async (key, line) => add(key, line),
    remove: async (key) => drop(key),
    list: async (folder) =>
      [...entries.keys()].filter((key) => key.slice(0, key.lastIndexOf('/')) === folder && isLive(entries.get(key))),
    async count(key, amount, lifetimeMs) {
      sweep()
      const known = counters.get(key)
      const counter = isLive(known) ? known : { sum: 0, expiresAt: Date.now() + lifetimeMs }
      if (amount !== 0) counters.set(key, counter)
      counter.sum += amount
      return counter.sum
    },
    async close() {},
  }
}
