import { idNameOf } from '@x-cli/ir'
import type { ApiMap } from './api-map.js'
import { needBindings } from './bindings.js'
import type { Need } from './needs.js'
import { collectionOf, idsMissing, isWithin, type Place, scopeOf } from './places.js'
import type { Source } from './ranking.js'
import type { Yield } from './yields.js'

const LIKELIHOOD = { ownMethod: 0.92, central: 0.76, optional: 0.45 }
const EACH_NEXT_NEED = 0.94
/** A thing with more operations of its own has better next steps than one that needs further ids. */
const MANY_OPERATIONS = 8

/** Offers what takes the id of a thing in the reply in its query or body. */
export function offerNeeds(source: Source, given: Yield): void {
  const { place, map, ranking } = source
  const near = new Map<Need, number>()
  for (const noun of given.nouns) map.needs.find(noun, place, near)
  const weighed = [...near.keys()]
    .filter((need) => isFor(need, given, map))
    .map((need) => ({ need, weight: likelihoodOf(source, given, need) }))
    .sort((a, b) => b.weight - a.weight)
  for (const [rank, { need, weight }] of weighed.entries()) {
    ranking.offer(need.endpoint, given.weight * weight * EACH_NEXT_NEED ** rank, () =>
      needBindings(source, given, need),
    )
  }
}

/** Whether a need is for this thing's id, and not for another's that is called the same. */
function isFor(need: Need, { resource, thing, isMain }: Yield, { places, resources }: ApiMap): boolean {
  if (!isMain && !need.isCentral) return false
  if (idNameOf(need.wanted.name).key === 'uri' && !thing.kind.fields.has('uri')) return false
  if (!resource) return true
  const target = places.of(need.endpoint)
  const scope = scopeOf(resource.place)
  // An id means nothing outside its scope. And below the thing's own path, a second id is another thing's.
  if ((scope && !isWithin(target, scope)) || isWithin(target, resource.place)) return false
  if (target === collectionOf(resource.place)) return need.endpoint.method !== 'POST'
  const isRival = (place: Place): boolean =>
    resources.at(place)?.isBorrower === false && place.noun === need.noun && collectionOf(place).noun !== need.noun
  return !isRival(target) && ![...target.children.values()].some(isRival)
}

function likelihoodOf({ place, map }: Source, { resource, isMain }: Yield, need: Need): number {
  const target = map.places.of(need.endpoint)
  // Where ids go in the query or the body, these are the thing's own methods.
  const isOnItself = isMain && target.noun === need.noun && (target.isVerb || target === place)
  const isOwnMethod = isOnItself && idNameOf(need.wanted.name).thing === ''
  const likelihood = LIKELIHOOD[isOwnMethod ? 'ownMethod' : need.isCentral ? 'central' : 'optional']
  const eachMissingId = resource && resource.place.size > MANY_OPERATIONS ? 0.75 : 0.97
  return likelihood * (need.endpoint.method === 'DELETE' ? 0.85 : 1) * eachMissingId ** idsMissing(place, target)
}
