import { type Endpoint, headNoun, type Role } from '@x-cli/ir'
import { cached } from '@x-cli/util'
import type { PathNode, PathTree } from './path-tree.js'

/** Something that can be done at a node or below it. */
export interface Action {
  endpoint: Endpoint
  /** From 0 to 1. */
  weight: number
  /** Whether it acts on the node itself. */
  isOwn: boolean
}

const MAX_ACTIONS = 18
const MAX_ACTION_DEPTH = 5
const OWN_WEIGHT: Record<string, number> = { GET: 1, PATCH: 0.96, PUT: 0.94, POST: 0.92, DELETE: 0.9 }
const PART_WEIGHT: Record<string, number> = { GET: 1, POST: 1, PUT: 0.9, PATCH: 0.9, DELETE: 0.7 }
const BEST_PART = 0.75
const EACH_NEXT_PART = 0.97

/** What can be done with the entity at a node, best first: its own methods, then its parts. */
export function actionsIn(tree: PathTree, roleOf: (endpoint: Endpoint) => Role): (node: PathNode) => Action[] {
  const mentions = new Map<string, number>()
  for (const { noun, size, step } of tree.all) {
    if (!step.param) mentions.set(headNoun(noun), (mentions.get(headNoun(noun)) ?? 0) + size)
  }

  /** A part matters when much of the API lies below it or speaks of it. */
  function importance(part: PathNode): number {
    const head = headNoun(part.noun)
    const isCompound = head !== part.noun
    const spread = Math.log2(1 + (mentions.get(head) ?? 0)) * (isCompound ? 0.5 : 1)
    return 1 + 0.06 * Math.log2(part.size) + 0.08 * spread
  }

  function partsBelow(owner: PathNode): Action[] {
    const parts: Action[] = []
    const visit = (node: PathNode, nearness: number): void => {
      for (const child of node.children.values()) {
        const share = nearness * (child.step.isId ? 0.6 : node === owner ? 1 : 0.7)
        const worth = share * importance(child)
        for (const endpoint of child.endpoints) {
          const weight = worth * (PART_WEIGHT[roleOf(endpoint).action === 'delete' ? 'DELETE' : endpoint.method] ?? 0.3)
          if (!endpoint.deprecated) parts.push({ endpoint, weight, isOwn: false })
        }
        if (child.depth - owner.depth < MAX_ACTION_DEPTH) visit(child, share)
      }
    }
    visit(owner, 1)
    return parts.sort((a, b) => b.weight - a.weight)
  }

  return cached((node: PathNode): Action[] => {
    const own = node.endpoints.map((endpoint) => ({
      endpoint,
      weight: OWN_WEIGHT[endpoint.method] ?? 0.2,
      isOwn: true,
    }))
    const parts = partsBelow(node).slice(0, Math.max(MAX_ACTIONS - own.length, 0))
    for (const [rank, part] of parts.entries()) {
      const needsMoreIds = tree.of(part.endpoint).ids.length > node.ids.length
      part.weight = BEST_PART * EACH_NEXT_PART ** rank * (needsMoreIds ? 0.8 : 1)
    }
    return [...own, ...parts]
  })
}
