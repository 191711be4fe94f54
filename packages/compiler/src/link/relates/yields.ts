import type { Endpoint } from '@x-cli/ir'
import { cached, idNameOf, isLookUp } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import type { ApiMap } from './api-map.js'
import { isInScope, matchesByPath, matchesOf } from './matches.js'
import { isBackgroundWork, isVague, nounOf } from './nouns.js'
import { collectionOf, isWithin, type Place } from './places.js'
import type { Match, Resource } from './resources.js'
import { hasId, type Kind, NO_FIELDS, pointerTo, type Thing } from './things.js'

/** A thing that a reply gives, whose id other operations take. */
export interface Yield {
  thing: Thing
  nouns: string[]
  resource: Resource | undefined
  /** Whether the evidence is good enough to fill in its id. */
  isSure: boolean
  /** Whether the reply is about it, and does not only mention it. */
  isMain: boolean
  /** The reply holds only its id, as in `owner_id`. */
  idPointer?: string
  /** From 0 to 1. */
  weight: number
}

const IN_A_BUNDLE = 0.95
const IN_A_RECORD = 0.66
const IN_A_LIST = 0.4
/** With this many operations on a list's items, what they merely mention would never be offered. */
const ENOUGH_TO_DO = 6

export function yieldsOf(endpoint: Endpoint, map: ApiMap): Yield[] {
  if (endpoint.method === 'DELETE' || endpoint.method === 'HEAD') return []
  const place = map.places.of(endpoint)
  const main = map.mainOf(endpoint)
  const own = mainYields(endpoint, main, map)
  const home = own[0]?.resource?.place
  // A reply that is no one thing, such as a search's, is about the things in it.
  const isBundle = !home && !(main.many && hasId(main.kind))
  if (main.many && home && home.size >= ENOUGH_TO_DO) return own
  const from = home ?? place
  const inner = innerYields(main, from, map)
  const mentioned = isBundle
    ? [
        ...inner.map((each) => weighed(each, IN_A_BUNDLE, !hasId(main.kind) || each.thing.many)),
        ...inner.flatMap(({ thing }) => innerYields(thing, from, map)).map((each) => weighed(each, IN_A_RECORD)),
      ]
    : inner.map((each) => weighed(each, main.many ? IN_A_LIST : IN_A_RECORD))
  mentioned.push(...foreignYields(main, from, map).map((each) => weighed(each, main.many ? IN_A_LIST : IN_A_RECORD)))
  const seen = new Set(own.map(({ resource }) => resource))
  // A second thing of one resource, such as a repository's parent, would be taken for the first.
  const isNew = ({ resource }: Yield): unknown =>
    resource && !seen.has(resource) && !isWithin(place, resource.place) && seen.add(resource)
  return [...own, ...mentioned.filter(isNew).map((each, rank) => weighed(each, 0.98 ** rank, each.isMain))]
}

const weighed = (given: Yield, share: number, isMain = false): Yield => ({
  ...given,
  isMain,
  weight: given.weight * share,
})

function yieldOf(thing: Thing, { resource, isSure, strength }: Match): Yield {
  return { thing, nouns: resource.nouns, resource, isSure, isMain: true, weight: Math.min(1, strength + 0.3) }
}

function mainYields(endpoint: Endpoint, thing: Thing, map: ApiMap): Yield[] {
  const place = map.places.of(endpoint)
  const isDescribed = thing.kind.fields.size > 0
  const nouns = isBackgroundWork(thing.nouns) ? thing.nouns : [...new Set([...thing.nouns, place.noun])].filter(Boolean)
  const byPath = matchesByPath(endpoint, thing, nouns, map)
  const needsSchema = byPath.length === 0 && (isDescribed || isLookUp(endpoint))
  const matches = needsSchema ? matchesOf(thing, nouns, place, map) : byPath
  const mayBeOne = isDescribed || givesOneThing(endpoint, place, byPath.length > 0)
  if (matches.length > 0) return matches.map((match) => yieldOf(thing, { ...match, isSure: match.isSure && mayBeOne }))
  const isAboutIt = isDescribed ? hasId(thing.kind) : place.isVerb || isLookUp(endpoint) || endpoint.method === 'POST'
  return isAboutIt ? [{ thing, nouns, resource: undefined, isSure: mayBeOne, isMain: true, weight: 1 }] : []
}

/** A reply that the document does not describe is taken for one thing only after a create or a read of one. */
function givesOneThing(endpoint: Endpoint, { step, isVerb }: Place, hasMembers: boolean): boolean {
  if (isLookUp(endpoint)) return step.isId || (isVerb && /get|detail|info/i.test(step.key))
  return endpoint.method === 'POST' && !step.isId && (hasMembers || isVerb)
}

/** Many replies hold one kind of record, so what lies in it is matched once for each place. */
const innerMatches = memoize((map: ApiMap) =>
  cached((inner: Thing) => cached((from: Place) => matchesOf(inner, inner.nouns, from, map))),
)

function innerYields(outer: Thing, from: Place, map: ApiMap): Yield[] {
  const others = map.things.inner(outer.kind).filter(({ kind }) => kind !== outer.kind)
  return others.flatMap((inner) =>
    innerMatches(map)(inner)(from).map((match) => {
      const [pointer, many] = [outer.pointer + inner.pointer, outer.many || inner.many]
      return yieldOf({ kind: inner.kind, nouns: inner.nouns, pointer, many }, match)
    }),
  )
}

/** The fields that hold the id of something else, with that thing's noun. */
const foreignKeys = memoize(({ fields }: Kind) =>
  [...fields.values()].flatMap(({ name }) => {
    if (!/(id|number|name|slug|code)$/i.test(name)) return []
    const { thing, key } = idNameOf(name)
    return thing && key && !isVague(thing) ? [{ name, key, noun: nounOf(thing) }] : []
  }),
)

function foreignYields({ kind, pointer, many }: Thing, from: Place, { resources }: ApiMap): Yield[] {
  return foreignKeys(kind).flatMap(({ name, key, noun }) => {
    const thing = { kind: NO_FIELDS, pointer, many, nouns: [noun] }
    const home = resources.homeOf(thing, thing.nouns, from)
    if (!home || idNameOf(home.resource.param.name).key !== key || !isInScope(home.resource, from)) return []
    // In a far corner of the API, the same word may mean something else.
    if (!home.isSure || !isWithin(from, collectionOf(home.resource.place).parent ?? from)) return []
    return [{ ...yieldOf(thing, home), idPointer: pointerTo(pointer, name) }]
  })
}
