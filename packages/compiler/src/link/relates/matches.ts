import type { Endpoint } from '@x-cli/ir'
import { isLookUp } from '@x-cli/ir'
import type { ApiMap } from './api-map.js'
import { nounOf } from './nouns.js'
import { collectionOf, isWithin, type Place, scopeOf } from './places.js'
import type { Match, Resource } from './resources.js'
import { hasId, NO_FIELDS, type Thing } from './things.js'

const MOST_CHOICES = 12

/** The resources that the path alone shows a reply to be of. */
export function matchesByPath(
  endpoint: Endpoint,
  thing: Thing,
  nouns: string[],
  { places, resources }: ApiMap,
): Match[] {
  const place = places.of(endpoint)
  const itself = !thing.many && resources.at(place)
  const member =
    itself || (endpoint.method === 'GET' || endpoint.method === 'POST' ? resources.memberOf(place, thing) : undefined)
  if (!member) return choicesOf(endpoint).flatMap((noun) => named(noun, place, resources))
  const isList = !itself && isLookUp(endpoint) && (collectionOf(member.place) === place || place.isVerb)
  // `GET /user` is the caller's own record, though `/user/{id}` makes it look like a collection.
  const isCurrentUser = place.noun === 'user' && !place.isVerb && !place.step.key.endsWith('s') && hasId(thing.kind)
  const isOne = thing.many || !isList || isCurrentUser
  const own = { resource: member, isSure: isOne, strength: 1 }
  // Members of a collection such as `/followers` are at home elsewhere.
  const home = thing.kind.fields.size > 0 ? resources.homeOf(thing, nouns, place) : undefined
  const isElsewhere = home && !home.resource.nouns.includes(place.noun) && home.resource.place.size > member.place.size
  return isElsewhere ? [own, { ...home, isSure: home.isSure && isOne, strength: 0.4 }] : [own]
}

/** The values of a path's placeholders with a fixed list, which may name what is listed: `/top/{artists or tracks}`. */
const choicesOf = (endpoint: Endpoint): string[] =>
  endpoint.method === 'GET'
    ? endpoint.params
        .flatMap(({ location, schema }) => (location === 'path' && schema.enum) || [])
        .slice(0, MOST_CHOICES)
        .flatMap((value) => (typeof value === 'string' ? nounOf(value) : []))
    : []

function named(noun: string, from: Place, resources: ApiMap['resources']): Match[] {
  const home = resources.homeOf({ kind: NO_FIELDS, pointer: '', many: true, nouns: [] }, [noun], from)
  return home?.resource.nouns.includes(noun) ? [{ ...home, isSure: false }] : []
}

/** The resources that a thing's schema and names show it to be of. */
export function matchesOf(thing: Thing, nouns: string[], from: Place, { resources }: ApiMap): Match[] {
  const homes = (thing.branches ?? []).map((branch) => resources.homeOf(branch, branch.nouns, from))
  if (new Set(homes.map((home) => home?.resource)).size > 1) {
    return homes.flatMap((home) => (home ? [{ ...home, isSure: false }] : []))
  }
  const home = resources.homeOf(thing, nouns, from)
  if (home) return [home]
  return hasId(thing.kind) ? resources.lookalikes(thing.kind).filter(({ resource }) => isInScope(resource, from)) : []
}

export function isInScope({ place }: Resource, from: Place): boolean {
  const scope = scopeOf(place)
  return !scope || isWithin(from, scope)
}
