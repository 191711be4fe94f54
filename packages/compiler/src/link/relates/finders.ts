import { type Endpoint, isLookUp, isTextSearch } from '@x-cli/ir'
import { cached } from '@x-cli/util'
import type { ApiMap } from './api-map.js'
import type { Output } from './outputs.js'
import { collectionOf, isWithin, NearbyIndex, type PathNode, scopeOf } from './path-tree.js'
import type { Resource } from './resources.js'

interface Finder {
  endpoint: Endpoint
  weight: number
}

const MAX_FINDERS = 3
const EACH_ID = 0.7
const WAY = { ownList: 1, search: 0.9, other: 0.55, mention: 0.3 }

/** For each operation, those that find the ids that it needs, best first. */
export function findersIn(
  map: ApiMap,
  outputsOf: (endpoint: Endpoint) => Output[],
): (endpoint: Endpoint) => Endpoint[] {
  const byResource = new Map<Resource, Finder[]>()
  const named: [string, Finder][] = []
  for (const endpoint of map.endpoints.values()) {
    if (endpoint.deprecated || !isLookUp(endpoint)) continue
    const node = map.tree.of(endpoint)
    for (const output of outputsOf(endpoint)) {
      const { resource, nouns } = output
      if (resource ? isWithin(node, resource.node) : !output.entity.many && output.entity.recordType.fields.size > 0)
        continue
      const finder = { endpoint, weight: worth(endpoint, node, output) }
      if (resource) byResource.get(resource)?.push(finder) ?? byResource.set(resource, [finder])
      if (output.isMain) for (const noun of nouns) named.push([noun, finder])
    }
  }
  const byNoun = new NearbyIndex<Finder>()
  for (const [noun, finder] of named.sort((a, b) => b[1].weight - a[1].weight)) {
    byNoun.add(noun, map.tree.of(finder.endpoint), finder)
  }

  const findersAt = cached((node: PathNode): Endpoint[] => {
    const resource = map.resources.at(node)
    const found = best((resource && byResource.get(resource)) ?? [])
    const outer = scopeOf(node)
    if (found.length > 0) return found
    const list = collectionOf(node).endpoints.filter(({ method }) => method === 'GET')
    return list.length > 0 || !outer ? list : findersAt(outer)
  })

  return cached((endpoint: Endpoint): Endpoint[] => {
    const node = map.tree.of(endpoint)
    const last = node.ids.at(-1)
    const [first, ...rest] = last ? findersAt(last) : []
    const ofInputs = map
      .idInputsOf(endpoint)
      .filter(({ isEssential }) => isEssential)
      .flatMap(({ noun }) => {
        const near = [...byNoun.find(noun, node)].filter(([finder]) => finder.endpoint !== endpoint)
        const reachable = near.filter(
          ([finder, shared]) => (map.tree.of(finder.endpoint).ids.at(-1)?.depth ?? 0) <= shared,
        )
        return best(reachable.map(([finder]) => finder)).slice(0, 1)
      })
    const all = new Set([...(first ? [first] : []), ...ofInputs, ...rest])
    return [...all].filter((finder) => finder !== endpoint).slice(0, MAX_FINDERS)
  })
}

/** The collection's own list is the plainest way to an id, then a search by name, then whatever needs the fewest ids. */
function worth(endpoint: Endpoint, node: PathNode, { resource, isMain, weight }: Output): number {
  const base = weight * 0.98 ** node.depth
  if (!isMain) return base * WAY.mention
  const collection = resource && collectionOf(resource.node)
  const isOwnList = node === collection || (node.isVerb && node.parent === collection)
  const way = isOwnList ? 'ownList' : isTextSearch(endpoint) ? 'search' : 'other'
  return base * WAY[way] * EACH_ID ** node.ids.length
}

function best(finders: Finder[]): Endpoint[] {
  const sorted = finders.toSorted((a, b) => b.weight - a.weight)
  const good = sorted.filter(({ weight }) => weight >= 0.5 * (sorted[0]?.weight ?? 0))
  return good.slice(0, 2).map(({ endpoint }) => endpoint)
}
