import type { Endpoint, Ir } from '@x-cli/ir'
import { cached, isTextSearch } from '@x-cli/ir'
import { type Action, actionsIn } from './actions.js'
import { type Keys, keysIn } from './keys.js'
import { type Need, needsOf } from './needs.js'
import { Nearby, type Place, type Places, placesOf } from './places.js'
import { type Resources, resourcesIn } from './resources.js'
import { type Thing, type Things, thingsIn } from './things.js'

/** What is worked out once about an API, for the inference to look up. */
export interface ApiMap {
  endpoints: Endpoint[]
  places: Places
  things: Things
  keys: Keys
  resources: Resources
  mainOf(endpoint: Endpoint): Thing
  actionsAt(place: Place): Action[]
  needsOf(endpoint: Endpoint): Need[]
  /** By the noun of the thing whose id is needed. */
  needs: Nearby<Need>
}

export function mapApi({ endpoints: byId, schemas }: Ir): ApiMap {
  const endpoints = Object.values(byId)
  const places = placesOf(endpoints)
  const things = thingsIn(schemas)
  const mainOf = cached((endpoint: Endpoint) => things.main(endpoint, places.of(endpoint).noun))
  const resources = resourcesIn(places, mainOf)

  const nounsGivenBy = (endpoint: Endpoint): string[] => {
    const { kind, nouns } = mainOf(endpoint)
    const place = places.of(endpoint)
    if (kind.fields.has('id')) return nouns.length > 0 && !place.isVerb ? nouns : [...nouns, place.noun]
    if (kind.fields.size === 0) return place.isVerb ? [place.noun] : []
    return isTextSearch(endpoint) ? things.inner(kind).flatMap((thing) => thing.nouns.slice(0, 1)) : []
  }
  const known = new Set([
    ...places.all.flatMap((place) => resources.at(place)?.nouns ?? []),
    ...endpoints.flatMap(nounsGivenBy),
  ])
  known.delete('')

  const needsAt = cached((endpoint: Endpoint) => needsOf(endpoint, places.of(endpoint), schemas, known))
  const needs = new Nearby<Need>()
  const all = endpoints.filter(({ deprecated }) => !deprecated).flatMap(needsAt)
  for (const need of all.sort((a, b) => Number(b.isCentral) - Number(a.isCentral))) {
    needs.add(need.noun, places.of(need.endpoint), need)
  }
  const [keys, actionsAt] = [keysIn(schemas, things), actionsIn(places, resources)]
  return { endpoints, places, things, keys, resources, mainOf, actionsAt, needsOf: needsAt, needs }
}
