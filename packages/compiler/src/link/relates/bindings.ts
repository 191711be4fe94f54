import type { Endpoint, Param } from '@x-cli/ir'
import { idNameOf, stepsOf } from '@x-cli/ir'
import { setOwn } from '@x-cli/util'
import type { Need } from './needs.js'
import { collectionOf, isWithin, type Place } from './places.js'
import type { From, Source } from './ranking.js'
import { NO_FIELDS } from './things.js'
import type { Yield } from './yields.js'

/** Where a reply holds the path arguments of the operations on a thing that it gives. Most of them name those alike. */
export function pathBinder(source: Source, given: Yield): (target: Endpoint) => From {
  let last: { prefix: string; from: From } | undefined
  return (target) => {
    const steps = stepsOf(target)
    const prefix = given.resource?.place.ids.map(({ depth }) => steps[depth - 1]?.param?.arg).join('/') ?? ''
    if (last?.prefix !== prefix) last = { prefix, from: pathBindings(source, given, target) }
    return last.from
  }
}

function pathBindings(source: Source, given: Yield, target: Endpoint): From {
  const { resource, thing, isSure } = given
  const from: From = {}
  // An item of a list is never filled in, so there a likely field is worth naming.
  if (!resource || (!isSure && !thing.many)) return from
  for (const at of resource.place.ids) {
    const param = stepsOf(target)[at.depth - 1]?.param
    const isInCall = isWithin(source.place, at)
    if (!param || (isInCall && !mayDiffer(source, given, at, param))) continue
    const places =
      at === resource.place ? ownId(source, given, at, param) : source.map.keys.foreign(thing, param, at.noun)
    if (places.length > 0) setOwn(from, param.arg, places)
    // Without the scope that it lies in, an id could be taken for another thing's.
    else if (!isInCall && !thing.many && at.depth <= collectionOf(resource.place).depth) return {}
  }
  return from
}

function ownId(
  { endpoint, place, map }: Source,
  { thing, idPointer, isMain }: Yield,
  at: Place,
  param: Param,
): string[] {
  if (idPointer) return [idPointer]
  const collection = collectionOf(at)
  const places = map.keys.own(thing, param, collection.noun)
  // A reply that is described by its request's schema has an id all the same.
  const isCreated = isMain && endpoint.method === 'POST' && place === collection && !thing.kind.fields.has('id')
  return places.length === 0 && isCreated ? map.keys.own({ ...thing, kind: NO_FIELDS }, param, collection.noun) : places
}

/** Whether the reply may know an id better than the call did: after a fork, a rename, or a call by another key. */
function mayDiffer({ endpoint, place }: Source, { resource, thing }: Yield, at: Place, wanted: Param): boolean {
  if (!resource || thing.many || thing.kind.fields.size === 0) return false
  if (at.depth <= collectionOf(resource.place).depth) return false
  if (place !== resource.place) return endpoint.method === 'POST'
  if (endpoint.method !== 'GET') return at === place && ['', 'name', 'slug'].includes(idNameOf(wanted.name).key)
  const given = stepsOf(endpoint)[at.depth - 1]?.param?.name ?? ''
  return given !== wanted.name && /_or_|Or[A-Z]/.test(given)
}

export function needBindings({ map }: Source, { thing, isSure, idPointer }: Yield, need: Need): From {
  const { key } = idNameOf(need.wanted.name)
  // A URI says what it names, so it cannot be taken for another thing's.
  if (!thing.many && key !== 'uri' && !(isSure && need.isSure)) return {}
  if (idPointer) return idNameOf(idPointer).key === key ? { [need.slot]: [idPointer] } : {}
  const places = map.keys.own(thing, need.wanted, need.noun)
  return places.length > 0 ? { [need.slot]: places } : {}
}
