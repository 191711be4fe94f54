import { idNameOf } from '@x-cli/ir/discovery/path'
import type { Endpoint } from '@x-cli/ir/model'
import { memoize } from '@x-cli/ir/records'
import type { ApiMap } from './api-map.js'
import { headOf, nounOf } from './nouns.js'
import { collectionOf, isWithin, type Place } from './places.js'
import type { Match, Resource } from './resources.js'
import { type Kind, pointerTo, type Thing } from './things.js'

/** A thing that a reply gives, whose id other operations take. */
export interface Yield {
  thing: Thing
  nouns: string[]
  resource: Resource | undefined
  isSure: boolean
  /** Whether the reply is about it, and does not only mention it. */
  isMain: boolean
  /** The reply holds only its id, as in `owner_id`. */
  idPointer?: string
  /** From 0 to 1. */
  weight: number
}

const INNER_WEIGHT = 0.6
const NO_FIELDS: Kind = { fields: new Map() }

export function yieldsOf(endpoint: Endpoint, map: ApiMap): Yield[] {
  if (endpoint.method === 'DELETE' || endpoint.method === 'HEAD') return []
  const place = map.places.of(endpoint)
  const main = map.mainOf(endpoint)
  const own = mainYields(endpoint, place, main, map)
  const isBundle = !main.many && !own.some(({ resource }) => resource)
  const weight = isBundle ? 0.95 : main.many && own.some(({ resource }) => resource) ? 0.4 : INNER_WEIGHT
  const mentioned = [...innerYields(place, main, map), ...foreignYields(place, main, map)]
  const seen = new Set(own.map(({ resource }) => resource))
  const others = mentioned.filter(({ resource }) => {
    // A second thing of one resource, such as a repository's parent, would be taken for the first.
    if (!resource || seen.has(resource) || isWithin(place, resource.place)) return false
    return seen.add(resource)
  })
  return [
    ...own,
    ...others.map((each, rank) => ({
      ...each,
      isMain: isBundle && each.thing.many,
      weight: each.weight * weight * 0.97 ** rank,
    })),
  ]
}

function mainYields(endpoint: Endpoint, place: Place, thing: Thing, { resources }: ApiMap): Yield[] {
  const isDescribed = thing.kind.fields.size > 0
  const nouns = [...new Set([...thing.nouns, place.noun])].filter(Boolean)
  const as = (resource: Resource | undefined, isSure: boolean, weight = 1): Yield => {
    return { thing, nouns: resource ? resource.nouns : nouns, resource, isSure, isMain: true, weight }
  }
  const itself = !thing.many && resources.at(place)
  if (itself) return [as(itself, true)]
  const member = endpoint.method === 'GET' || endpoint.method === 'POST' ? resources.memberOf(place, thing) : undefined
  // What a GET of a collection gives is no one member, whatever its schema says.
  const isList = endpoint.method === 'GET' && member && collectionOf(member.place) === place && !thing.many
  if (isList)
    return isDescribed && thing.kind === member.kind && place.noun === 'user' ? [as(member, true)] : [as(member, false)]
  const words = thing.many || !isDescribed ? place.noun.split(' ') : []
  const home = isDescribed || endpoint.method === 'GET' ? resources.homeOf(thing, nouns, place) : undefined
  if (member) {
    const isAlias = home && !home.resource.nouns.some((noun) => collectionOf(member.place).noun === noun)
    const isOther = isAlias && home.resource !== member && home.resource.place.size > member.place.size
    return [as(member, true), ...(isOther ? [as(home.resource, home.isSure, 0.7)] : [])]
  }
  if (home) return [as(home.resource, home.isSure && isDescribed, Math.min(1, home.strength + 0.3))]
  const alike = hasId(thing.kind) && thing.many ? resources.lookalikes(thing.kind) : []
  const named = alike.length === 0 && words.length > 1 ? resources.homeOf(thing, words, place) : undefined
  const guesses: Match[] = named ? [named] : alike
  if (guesses.length > 0)
    return guesses.map(({ resource, strength }) => as(resource, false, Math.min(1, strength + 0.2)))
  return [as(undefined, endpoint.method !== 'GET' || isDescribed)]
}

const hasId = ({ fields }: Kind): boolean => fields.has('id') || fields.has('uuid')

function innerYields(place: Place, main: Thing, { things, resources }: ApiMap): Yield[] {
  return things.inner(main.kind).flatMap((inner) => {
    const home = resources.homeOf(inner, inner.nouns, place)
    const matches = home ? [home] : inner.many ? resources.lookalikes(inner.kind) : []
    if (matches.length === 0) return []
    const thing = { ...inner, pointer: main.pointer + inner.pointer, many: main.many || inner.many, outerId: undefined }
    return matches.map(({ resource, isSure, strength }) => {
      return { thing, nouns: resource.nouns, resource, isSure, isMain: false, weight: Math.min(1, strength + 0.3) }
    })
  })
}

/** The fields that hold the id of something else, with that thing's noun. */
const foreignKeys = memoize(({ fields }: Kind) =>
  [...fields.values()].flatMap(({ name }) => {
    const { thing, key } = idNameOf(name)
    return thing && key ? [{ name, key, noun: nounOf(thing) }] : []
  }),
)

function foreignYields(place: Place, main: Thing, { resources }: ApiMap): Yield[] {
  return foreignKeys(main.kind).flatMap(({ name, key, noun }) => {
    const thing = { kind: NO_FIELDS, pointer: main.pointer, many: main.many, nouns: [noun] }
    const home = resources.homeOf(thing, thing.nouns, place)
    if (!home || idNameOf(home.resource.param.name).key !== key) return []
    const { resource, isSure, strength } = home
    if (!isSure && !resource.nouns.includes(headOf(noun))) return []
    const idPointer = pointerTo(main.pointer, name)
    return [{ thing, nouns: resource.nouns, resource, isSure, isMain: false, idPointer, weight: strength + 0.2 }]
  })
}
