import type { Endpoint } from '@x-cli/ir'
import { cached, isEntry, isLookUp, isTextSearch } from '@x-cli/ir'
import type { ApiMap } from './api-map.js'
import { collectionOf, isWithin, Nearby, type Place, scopeOf } from './places.js'
import type { Resource } from './resources.js'
import type { Yield } from './yields.js'

interface Finder {
  endpoint: Endpoint
  weight: number
}

const MOST_FINDERS = 3
const WAY = { ownList: 1, search: 0.9, entry: 0.6, other: 0.5, mentionInItem: 0.4, mention: 0.25 }

/** For each operation, those that find the ids that it needs, best first. */
export function findersIn(map: ApiMap, yieldsOf: (endpoint: Endpoint) => Yield[]): (endpoint: Endpoint) => Endpoint[] {
  const byResource = new Map<Resource, Finder[]>()
  const named: [string, Finder][] = []
  for (const endpoint of map.endpoints) {
    if (endpoint.deprecated || !isLookUp(endpoint)) continue
    const place = map.places.of(endpoint)
    for (const given of yieldsOf(endpoint)) {
      const { resource, nouns } = given
      if (resource ? isWithin(place, resource.place) : !given.thing.many && given.thing.kind.fields.size > 0) continue
      const finder = { endpoint, weight: worth(endpoint, place, given) }
      if (resource) byResource.get(resource)?.push(finder) ?? byResource.set(resource, [finder])
      if (given.isMain) for (const noun of nouns) named.push([noun, finder])
    }
  }
  const byNoun = new Nearby<Finder>()
  for (const [noun, finder] of named.sort((a, b) => b[1].weight - a[1].weight)) {
    byNoun.add(noun, map.places.of(finder.endpoint), finder)
  }

  const findersAt = cached((place: Place): Endpoint[] => {
    const resource = map.resources.at(place)
    const found = best((resource && byResource.get(resource)) ?? [])
    const outer = scopeOf(place)
    if (found.length > 0) return found
    const list = collectionOf(place).endpoints.filter(({ method }) => method === 'GET')
    return list.length > 0 || !outer ? list : findersAt(outer)
  })

  return cached((endpoint: Endpoint): Endpoint[] => {
    const place = map.places.of(endpoint)
    const last = place.ids.at(-1)
    const [first, ...rest] = last ? findersAt(last) : []
    const ofNeeds = map
      .needsOf(endpoint)
      .filter(({ isCentral }) => isCentral)
      .flatMap(({ noun }) => {
        const near = [...byNoun.find(noun, place)].filter(([finder]) => finder.endpoint !== endpoint)
        const reachable = near.filter(
          ([finder, shared]) => (map.places.of(finder.endpoint).ids.at(-1)?.depth ?? 0) <= shared,
        )
        return best(reachable.map(([finder]) => finder)).slice(0, 1)
      })
    const all = new Set([...(first ? [first] : []), ...ofNeeds, ...rest])
    return [...all].filter((finder) => finder !== endpoint).slice(0, MOST_FINDERS)
  })
}

/** The collection's own list is the plainest way to an id, then a search by name, then whatever else needs no id. */
function worth(endpoint: Endpoint, place: Place, { resource, isMain, weight }: Yield): number {
  const base = weight * 0.98 ** place.depth
  // What is only mentioned is best found through the thing that mentions it.
  if (!isMain) return base * (place.step.isId ? WAY.mentionInItem : WAY.mention)
  const collection = resource && collectionOf(resource.place)
  const moreIds = Math.max(0, place.ids.length - (collection?.ids.length ?? 0))
  const scope = place.ids.at(-1)
  const isElsewhere = scope && resource && !isWithin(resource.place, scope)
  const isOwnList = place === collection || (place.isVerb && place.parent === collection)
  const way = isOwnList ? 'ownList' : isTextSearch(endpoint) ? 'search' : isEntry(endpoint) ? 'entry' : 'other'
  return base * WAY[way] * 0.8 ** moreIds * (isElsewhere ? 0.6 : 1)
}

function best(finders: Finder[]): Endpoint[] {
  const sorted = finders.toSorted((a, b) => b.weight - a.weight)
  const good = sorted.filter(({ weight }) => weight >= 0.5 * (sorted[0]?.weight ?? 0))
  return good.slice(0, 2).map(({ endpoint }) => endpoint)
}
