import { isLookUp } from '@x-cli/ir'
import { collectionOf, idsMissing, type Place } from './places.js'

import { LEAST_WEIGHT, MOST_INFERRED, type Source } from './ranking.js'

const EACH_STEP_OUT = 0.65

/** What lies at the same place, below it, and around it. */
export function offerNeighbours(source: Source): void {
  const { endpoint, place, map, ranking } = source
  const isBare = isPrefix(place)
  const { kind, many } = map.mainOf(endpoint)
  const isAboutOne = place.step.isId || (endpoint.method === 'GET' && !many && kind.fields.has('id'))
  for (const { endpoint: target, weight, isOwn } of map.actionsAt(place)) {
    if (!isOwn && isBare) continue
    // To empty a whole collection, or to list it after adding to it, is seldom the next step.
    const isBulk = target.method === 'DELETE' && place.ids.length === 0
    const isSecondary = isBulk || (endpoint.method === 'POST' && target.method === 'GET')
    ranking.offer(target, weight * (isAboutOne ? 0.99 : isOwn && !isSecondary ? 0.88 : isOwn ? 0.66 : 0.55))
  }
  let likelihood = place.step.isId ? 0.45 : 0.6
  for (let outer = place.parent; outer && likelihood > LEAST_WEIGHT; outer = outer.parent) {
    if (isPrefix(outer)) break
    if (ranking.above(likelihood).length >= MOST_INFERRED) break
    offerAround(source, outer, likelihood)
    if (outer.endpoints.length > 0 || outer.children.size > 1) likelihood *= EACH_STEP_OUT
  }
}

/** The root, or a place such as `/api/v1`: what lies below it has nothing in common. */
const isPrefix = (place: Place): boolean =>
  !place.parent || (place.endpoints.length === 0 && /^(api|rest|v?\d[\w.]*)$/i.test(place.step.key))

function offerAround({ endpoint, place, map, ranking }: Source, outer: Place, likelihood: number): void {
  for (const { endpoint: target, weight, isOwn } of map.actionsAt(outer)) {
    if (likelihood * weight <= LEAST_WEIGHT || (target.method === 'DELETE' && isOwn)) continue
    // A look tends to follow a look, and a change a change.
    const isAlike = isLookUp(target) === isLookUp(endpoint) || (isOwn && target.method === 'GET')
    const isKnown = idsMissing(place, map.places.of(target)) === 0
    ranking.offer(target, likelihood * weight * (isAlike ? 1 : 0.8) * (isKnown ? 1 : 0.4))
  }
}

/** Nothing more can be done with what is gone. */
export function offerAfterRemoval({ place, ranking }: Source): void {
  const collection = collectionOf(place)
  for (const target of collection.endpoints) {
    if (target.method !== 'DELETE') ranking.offer(target, target.method === 'GET' ? 1 : 0.7)
  }
  for (const target of collection.ids.at(-1)?.endpoints ?? []) if (target.method === 'GET') ranking.offer(target, 0.5)
  for (const view of collection.children.values()) {
    if (view.isVerb) for (const target of view.endpoints) if (isLookUp(target)) ranking.offer(target, 0.6)
  }
}
