import type { Endpoint, Ir, Relation } from '@x-cli/ir'
import { cached, isEntry, isLookUp, isTextSearch } from '@x-cli/ir'
import type { Action } from './actions.js'
import { mapApi } from './api-map.js'
import { pathBinder } from './bindings.js'
import { offerNeeds } from './consumers.js'
import { findersIn } from './finders.js'
import { offerAfterRemoval, offerNeighbours } from './neighbours.js'
import { idsMissing } from './places.js'
import { Ranking, type Source } from './ranking.js'
import { type Yield, yieldsOf } from './yields.js'

const LIKELY = 0.55
const ELSEWHERE = 0.6
const SEARCH_AGAIN = 0.5

/** What may follow each operation, from the paths and from the ids that replies give and operations need. */
export function inferRelations(ir: Ir): (endpoint: Endpoint) => Relation[] {
  const map = mapApi(ir)
  const yieldsAt = cached((endpoint: Endpoint) => yieldsOf(endpoint, map))
  const findersOf = findersIn(map, yieldsAt)
  return (endpoint) => {
    const [place, ranking] = [map.places.of(endpoint), new Ranking()]
    const source = { endpoint, place, map, ranking }
    for (const given of yieldsAt(endpoint)) {
      offerActions(source, given)
      offerNeeds(source, given)
      offerBorrowers(source, given)
    }
    if (endpoint.method === 'DELETE' && place.step.isId) offerAfterRemoval(source)
    else offerNeighbours(source)
    offerWaysToMissingIds(source, findersOf)
    ranking.drop(endpoint)
    if (isTextSearch(endpoint) && isEntry(endpoint)) ranking.offer(endpoint, SEARCH_AGAIN)
    return withFinders(ranking.relations(), findersOf(endpoint))
  }
}

/** What can be done with a thing in the reply. */
function offerActions(source: Source, given: Yield): void {
  const { endpoint, place, map, ranking } = source
  if (!given.resource) return
  const isNew = endpoint.method === 'POST' && !isLookUp(endpoint) && !given.thing.many
  const bind = pathBinder(source, given)
  for (const action of map.actionsAt(given.resource.place)) {
    // Of several lists in one reply, none needs its items read again if it has them whole.
    const isInHand = action.isOwn && given.thing.many && given.weight < 1 && given.thing.kind === given.resource.kind
    const weight =
      (isInHand ? 0.65 : 1) *
      given.weight *
      action.weight *
      likelihoodOf(action, given, isNew, place === given.resource.place)
    if (weight > 0) ranking.offer(action.endpoint, weight, bind)
  }
}

function likelihoodOf(
  { endpoint: { method }, isOwn }: Action,
  { isMain, thing, isSure }: Yield,
  isNew: boolean,
  isItself: boolean,
): number {
  if (!isMain) return method !== 'GET' ? 0 : isOwn ? 1 : 0.85
  // What has just been made has no parts yet to read.
  if (method === 'GET') return isNew && !isOwn ? 0.82 : 1
  if (!thing.many && (isSure || isItself)) return 1
  return method === 'DELETE' ? 0.72 : isOwn ? 0.8 : 0.96
}

/** What takes the id of a thing in the reply in a path elsewhere. */
function offerBorrowers(source: Source, given: Yield): void {
  const { map, ranking } = source
  for (const resource of given.resource && given.isMain ? map.resources.borrowersOf(given.resource) : []) {
    for (const target of resource.place.endpoints.filter(({ method }) => method !== 'DELETE')) {
      ranking.offer(target, given.weight * ELSEWHERE, pathBinder(source, { ...given, resource }))
    }
  }
}

/** Where a likely next step takes another id as well, what finds that id is a likely step too. */
function offerWaysToMissingIds({ place, map, ranking }: Source, findersOf: (endpoint: Endpoint) => Endpoint[]): void {
  for (const { tool, weight } of ranking.above(LIKELY)) {
    if (isLookUp(tool) || !map.needsOf(tool).some(({ isCentral }) => isCentral)) continue
    const finder = findersOf(tool).find((each) => idsMissing(place, map.places.of(each)) === 0)
    if (finder) ranking.offer(finder, weight * 0.8)
  }
}

function withFinders(relations: Relation[], finders: Endpoint[]): Relation[] {
  for (const { id } of finders) {
    const listed = relations.find((relation) => relation.id === id)
    if (listed) listed.finder = 'also'
    else relations.push({ id, finder: 'only' })
  }
  return relations
}
