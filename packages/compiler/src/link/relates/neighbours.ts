import { idsMissing, type PathNode } from './path-tree.js'
import { MAX_INFERRED, MIN_WEIGHT, type Source } from './ranking.js'

const EACH_STEP_OUT = 0.65

/** What lies at the same node, below it, and around it. */
export function offerNeighbours(source: Source): void {
  const { endpoint, node, map, ranking } = source
  const isBare = isPrefix(node)
  for (const { endpoint: target, weight, isOwn } of map.actionsAt(node)) {
    if (!isOwn && isBare) continue
    // To empty a whole collection, or to list it after adding to it, is seldom the next step.
    const isBulk = target.method === 'DELETE' && node.ids.length === 0
    const isSecondary = isBulk || (endpoint.method === 'POST' && target.method === 'GET')
    ranking.offer(target, weight * (node.step.isId ? 0.99 : isOwn && !isSecondary ? 0.88 : isOwn ? 0.66 : 0.55))
  }
  let likelihood = node.step.isId ? 0.45 : 0.6
  for (let outer = node.parent; outer && likelihood > MIN_WEIGHT; outer = outer.parent) {
    if (isPrefix(outer)) break
    if (ranking.above(likelihood).length >= MAX_INFERRED) break
    offerAround(source, outer, likelihood)
    if (outer.endpoints.length > 0 || outer.children.size > 1) likelihood *= EACH_STEP_OUT
  }
}

/** The root, or a node such as `/api/v1`: what lies below it has nothing in common. */
const isPrefix = (node: PathNode): boolean =>
  !node.parent || (node.endpoints.length === 0 && /^(api|rest|v?\d[\w.]*)$/i.test(node.step.key))

function offerAround({ node, map, ranking }: Source, outer: PathNode, likelihood: number): void {
  for (const { endpoint: target, weight, isOwn } of map.actionsAt(outer)) {
    if (likelihood * weight <= MIN_WEIGHT || (target.method === 'DELETE' && isOwn)) continue
    const isKnown = idsMissing(node, map.tree.of(target)) === 0
    ranking.offer(target, likelihood * weight * (isKnown ? 1 : 0.4))
  }
}

/** Nothing more can be done with what is gone. */
export function offerAfterRemoval({ endpoint, map, ranking }: Source): void {
  for (const { tool, action } of map.roleOf(endpoint).resource.operations) {
    const target = map.endpoints.get(tool)
    if (target && (action === 'list' || action === 'create')) ranking.offer(target, action === 'list' ? 1 : 0.7)
  }
}
