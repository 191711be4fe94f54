import type { Endpoint } from '@x-cli/ir/model'
import { memoize } from '@x-cli/ir/records'
import { headOf } from './nouns.js'
import type { Place, Places } from './places.js'

/** Something that can be done at a place or below it. */
export interface Action {
  endpoint: Endpoint
  /** From 0 to 1. */
  weight: number
  /** Whether it acts on the place itself. */
  isOwn: boolean
}

const MOST_ACTIONS = 16
const DEEPEST_ACTION = 5
const OWN_WEIGHT: Record<string, number> = { GET: 1, PATCH: 0.96, PUT: 0.94, DELETE: 0.9, POST: 0.92 }
const PART_WEIGHT: Record<string, number> = { GET: 1, POST: 0.96, PUT: 0.85, PATCH: 0.85, DELETE: 0.7 }
const BEST_PART = 0.75
const EACH_NEXT_PART = 0.96

/** What can be done with the thing at a place, best first: its own methods, then its parts. */
export function actionsIn(places: Places): (place: Place) => Action[] {
  const mentions = new Map<string, number>()
  for (const { noun, endpoints } of places.all)
    mentions.set(headOf(noun), (mentions.get(headOf(noun)) ?? 0) + endpoints.length)

  /** A part matters when much of the API lies below it, or speaks of it elsewhere. */
  const importance = (place: Place): number =>
    1 + 0.12 * Math.log2(place.size) + 0.08 * Math.log2(1 + (mentions.get(headOf(place.noun)) ?? 0))

  function gatherParts(place: Place, nearness: number, depth: number, parts: Action[]): Action[] {
    for (const child of place.children.values()) {
      const share = nearness * (child.step.isId ? 0.6 : depth === 0 ? 1 : 0.7)
      for (const endpoint of child.endpoints) {
        const weight = share * importance(child) * (PART_WEIGHT[endpoint.method] ?? 0.3)
        parts.push({ endpoint, weight: endpoint.deprecated ? weight / 4 : weight, isOwn: false })
      }
      if (depth + 1 < DEEPEST_ACTION) gatherParts(child, share, depth + 1, parts)
    }
    return parts
  }

  return memoize((place: Place): Action[] => {
    const own = place.endpoints.map((endpoint) => ({
      endpoint,
      weight: OWN_WEIGHT[endpoint.method] ?? 0.2,
      isOwn: true,
    }))
    const parts = gatherParts(place, 1, 0, [])
      .sort((a, b) => b.weight - a.weight)
      .slice(0, MOST_ACTIONS - own.length)
    const ranked = parts.map((part, rank) => {
      const needsMoreIds = places.of(part.endpoint).ids.length > place.ids.length
      return { ...part, weight: BEST_PART * EACH_NEXT_PART ** rank * (needsMoreIds ? 0.75 : 1) }
    })
    return [...own, ...ranked]
  })
}
