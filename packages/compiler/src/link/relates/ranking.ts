import type { Endpoint } from '@x-cli/ir/model'
import type { Relation } from '@x-cli/ir/relation'

export type From = NonNullable<Relation['from']>

interface Entry {
  tool: Endpoint
  weight: number
  /** Called only for the few that are kept. */
  from: (() => From) | undefined
}

/** Gathers what may follow one tool. Where several reasons name one tool, the best one counts. */
export class Ranking {
  readonly #entries = new Map<Endpoint, Entry>()

  offer(tool: Endpoint, weight: number, from?: () => From): void {
    const worth = tool.deprecated ? weight / 4 : weight
    const entry = this.#entries.get(tool)
    if (!entry) this.#entries.set(tool, { tool, weight: worth, from })
    else if (worth > entry.weight) [entry.weight, entry.from] = [worth, from ?? entry.from]
    else entry.from ??= from
  }

  drop(tool: Endpoint): void {
    this.#entries.delete(tool)
  }

  top(count: number): Entry[] {
    return [...this.#entries.values()].sort((a, b) => b.weight - a.weight).slice(0, count)
  }

  relations(count: number): Relation[] {
    return this.top(count).map(({ tool: { id }, from: bind }) => {
      const from = bind?.() ?? {}
      return Object.keys(from).length > 0 ? { id, from } : { id }
    })
  }
}
