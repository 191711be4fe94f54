import { isEntry, isTextSearch } from '@x-cli/ir/discovery/path'
import type { Endpoint, Ir } from '@x-cli/ir/model'
import { memoize } from '@x-cli/ir/records'
import type { Relation } from '@x-cli/ir/relation'
import { type ApiMap, mapApi } from './api-map.js'
import { idsMissing, needBindings, pathBindings } from './bindings.js'
import { findersIn } from './finders.js'
import { collectionOf, type Place } from './places.js'
import { Ranking } from './ranking.js'
import { type Yield, yieldsOf } from './yields.js'

/** As many as `describe` shows. A reply has room for fewer. */
const MOST_INFERRED = 10
/** After a list, a change to one item is less likely than a look at it. */
const WRITE_AFTER_LIST = 0.7
const PARTS_OF_MENTIONED = 0.75

interface Source {
  endpoint: Endpoint
  place: Place
  map: ApiMap
  ranking: Ranking
}

/** What may follow each operation, from the paths and from the ids that replies give and operations need. */
export function inferRelations(ir: Ir): (endpoint: Endpoint) => Relation[] {
  const map = mapApi(ir)
  const yieldsAt = memoize((endpoint: Endpoint) => yieldsOf(endpoint, map))
  const findersOf = findersIn(map, yieldsAt)
  return (endpoint) => {
    const source = { endpoint, place: map.places.of(endpoint), map, ranking: new Ranking() }
    const { ranking, place } = source
    for (const given of yieldsAt(endpoint)) {
      offerActions(source, given)
      offerNeeds(source, given)
    }
    if (endpoint.method === 'DELETE' && place.step.isId) offerAfterRemoval(source)
    else offerNeighbours(source)
    offerWaysToMissingIds(source, findersOf)
    ranking.drop(endpoint)
    if (isTextSearch(endpoint) && isEntry(endpoint)) ranking.offer(endpoint, 0.45)
    return withFinders(ranking.relations(MOST_INFERRED), findersOf(endpoint))
  }
}

/** What can be done with a thing in the reply. */
function offerActions({ endpoint, map, ranking }: Source, given: Yield): void {
  if (!given.resource) return
  const isPicked = !given.thing.many && given.isSure
  for (const { endpoint: target, weight, isOwn } of map.actionsAt(given.resource.place)) {
    const isWrite = target.method !== 'GET'
    if (!given.isMain && isWrite) continue
    const likelihood = (isWrite && !isPicked ? WRITE_AFTER_LIST : 1) * (given.isMain || isOwn ? 1 : PARTS_OF_MENTIONED)
    ranking.offer(target, given.weight * weight * likelihood, () => pathBindings(endpoint, given, target, map))
  }
}

/** What takes the id of a thing in the reply in its query or body. */
function offerNeeds({ endpoint, place, map, ranking }: Source, given: Yield): void {
  if (!given.isMain) return
  for (const noun of given.nouns) {
    for (const [need, sharedSteps] of map.needs.find(noun, place)) {
      const missing = idsMissing(endpoint, need.endpoint)
      // The ids of things that lie within another, such as a repository's labels, mean nothing outside it.
      const scope = given.resource && collectionOf(given.resource.place).ids.at(-1)
      if (scope && sharedSteps < scope.depth) continue
      const isOnItself = !given.resource && map.places.of(need.endpoint).noun === noun
      const likelihood = need.isCentral ? (need.endpoint.method === 'GET' && !isOnItself ? 0.55 : 0.72) : 0.42
      const weight = given.weight * likelihood * (isOnItself ? 1.3 : 1) * (need.endpoint.method === 'DELETE' ? 0.85 : 1)
      ranking.offer(need.endpoint, weight * 0.9 ** missing, () => needBindings(given, need, map))
    }
  }
}

/** What lies at the same place, below it, and around it. */
function offerNeighbours({ endpoint, place, map, ranking }: Source): void {
  for (const { endpoint: target, weight, isOwn } of map.actionsAt(place)) {
    const isListAfterCreate = isOwn && endpoint.method === 'POST' && target.method === 'GET'
    const likelihood = place.step.isId ? 0.99 : isListAfterCreate ? 0.66 : isOwn ? 0.88 : 0.7
    if (place.parent || isOwn) ranking.offer(target, weight * likelihood)
  }
  let likelihood = place.step.isId ? 0.45 : 0.62
  for (let outer = place.parent; outer?.parent && likelihood > 0.2; outer = outer.parent) {
    for (const { endpoint: target, weight, isOwn } of map.actionsAt(outer)) {
      if (target.method === 'DELETE' && isOwn) continue
      const isKnown = idsMissing(endpoint, target) === 0
      ranking.offer(target, likelihood * weight * (target.method === 'GET' ? 1 : 0.85) * (isKnown ? 1 : 0.4))
    }
    if (outer.endpoints.length > 0 || outer.children.size > 1) likelihood *= 0.65
  }
}

/** Nothing more can be done with what is gone. */
function offerAfterRemoval({ place, map, ranking }: Source): void {
  const collection = collectionOf(place)
  for (const target of collection.endpoints) {
    if (target.method !== 'DELETE') ranking.offer(target, target.method === 'GET' ? 1 : 0.7)
  }
  for (const target of place.endpoints)
    if (target.method === 'PUT' && !collection.endpoints.some(isPost) && !place.endpoints.some(hasBody))
      ranking.offer(target, 0.6)
  const owner = collection.ids.at(-1)
  for (const { endpoint: target, isOwn } of owner ? map.actionsAt(owner) : []) {
    if (isOwn && target.method === 'GET') ranking.offer(target, 0.5)
  }
}

const isPost = ({ method }: Endpoint): boolean => method === 'POST'
const hasBody = ({ request_body }: Endpoint): boolean => request_body?.required ?? false

/** Where a likely next step takes another id as well, what finds that id is a likely step too. */
function offerWaysToMissingIds(
  { endpoint, map, ranking }: Source,
  findersOf: (endpoint: Endpoint) => Endpoint[],
): void {
  for (const { tool, weight } of ranking.top(MOST_INFERRED)) {
    if (tool.method === 'GET' || !map.needsOf(tool).some(({ isCentral }) => isCentral)) continue
    for (const finder of findersOf(tool)) if (idsMissing(endpoint, finder) === 0) ranking.offer(finder, weight * 0.7)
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
