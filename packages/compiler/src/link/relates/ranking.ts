import type { Endpoint, Relation } from '@x-cli/ir'

import type { ApiMap } from './api-map.js'
import type { PathNode } from './path-tree.js'

/** As many as `describe` shows. A reply has room for fewer. */
export const MAX_INFERRED = 10

/** What is less likely is not worth its tokens. */
export const MIN_WEIGHT = 0.25

/** The operation whose next steps are being gathered. */
export interface Source {
  endpoint: Endpoint
  node: PathNode
  map: ApiMap
  ranking: Ranking
}

export type From = NonNullable<Relation['from']>

/** What is known of a next step's arguments. */
export type Bindings = Pick<Relation, 'from' | 'nested_from' | 'args'>

interface Entry {
  tool: Endpoint
  weight: number
  /** Called only for the few that are kept. */
  bind: ((tool: Endpoint) => Bindings) | undefined
}

/** Gathers what may follow one tool. Where several reasons name one tool, the best one counts. */
export class Ranking {
  readonly #entries = new Map<Endpoint, Entry>()

  offer(tool: Endpoint, weight: number, bind?: (tool: Endpoint) => Bindings): void {
    const worth = tool.deprecated ? weight * 0.3 : weight
    if (worth <= MIN_WEIGHT) return
    const entry = this.#entries.get(tool)
    if (!entry) this.#entries.set(tool, { tool, weight: worth, bind })
    else if (worth > entry.weight) {
      entry.weight = worth
      entry.bind = bind ?? entry.bind
    } else entry.bind ??= bind
  }

  drop(tool: Endpoint): void {
    this.#entries.delete(tool)
  }

  above(weight: number): Entry[] {
    return [...this.#entries.values()].filter((entry) => entry.weight > weight)
  }

  relations(): Relation[] {
    const best = [...this.#entries.values()].sort((a, b) => b.weight - a.weight).slice(0, MAX_INFERRED)
    return best.map(({ tool, bind }) => ({ id: tool.id, ...bind?.(tool) }))
  }
}
