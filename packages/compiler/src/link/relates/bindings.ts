import { idNameOf, stepsOf } from '@x-cli/ir/discovery/path'
import type { Endpoint } from '@x-cli/ir/model'
import { setOwn } from '@x-cli/ir/records'
import type { ApiMap } from './api-map.js'
import type { Need } from './needs.js'
import { collectionOf, isWithin, type Place } from './places.js'
import type { From } from './ranking.js'
import type { Yield } from './yields.js'

/** Where a reply holds the path arguments of an operation on a thing that it gives. */
export function pathBindings(source: Endpoint, given: Yield, target: Endpoint, map: ApiMap): From {
  const { resource, thing, isSure, idPointer } = given
  const from: From = {}
  // An item of a list is never filled in, so there a likely field is worth naming.
  if (!resource || (!isSure && !thing.many)) return from
  const place = map.places.of(source)
  const isItself = place === resource.place
  for (const at of resource.place.ids) {
    const param = stepsOf(target)[at.depth - 1]?.param
    if (!param || (isWithin(place, at) && !mayDiffer(source, at, given, target, place))) continue
    const isOwn = at === resource.place
    if (isItself && !isOwn) continue
    const own = (): string[] => (idPointer ? [idPointer] : map.keys.own(thing, param, collectionOf(at).noun))
    const places = isOwn ? own() : map.keys.foreign(thing, param, at.noun)
    if (places.length > 0) setOwn(from, param.arg, places)
    // Without the scope that it lies in, an id could be taken for another thing's.
    else if (!isOwn && !isWithin(place, at) && !thing.many && collectionOf(resource.place).depth >= at.depth) return {}
  }
  return from
}

/** Whether the reply may know an id better than the call did: after a rename, a fork, or a call by another key. */
function mayDiffer(source: Endpoint, at: Place, { resource, thing }: Yield, target: Endpoint, place: Place): boolean {
  if (!resource || thing.many || at.depth <= collectionOf(resource.place).depth) return false
  if (place !== resource.place) return source.method === 'POST' && thing.kind.fields.size > 0
  const [given, wanted] = [source, target].map((each) => stepsOf(each)[at.depth - 1]?.param?.name ?? '')
  const isByName = ['', 'name', 'slug'].includes(idNameOf(wanted ?? '').key)
  return source.method === 'GET' ? given !== wanted && /or/i.test(given ?? '') : isByName && thing.kind.fields.size > 0
}

export function needBindings(given: Yield, need: Need, map: ApiMap): From {
  const { thing, isSure, idPointer } = given
  // A URI says what it names, so it cannot be taken for another thing's.
  const isUri = idNameOf(need.wanted.name).key === 'uri'
  if (!thing.many && !(isSure && (need.isSure || isUri))) return {}
  const isSameKey = idPointer && idNameOf(idPointer).key === idNameOf(need.wanted.name).key
  const places = idPointer ? (isSameKey ? [idPointer] : []) : map.keys.own(thing, need.wanted, need.noun)
  return places.length > 0 ? { [need.slot]: places } : {}
}
