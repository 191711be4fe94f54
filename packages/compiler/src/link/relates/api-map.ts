import { isTextSearch } from '@x-cli/ir/discovery/path'
import type { Endpoint, Ir } from '@x-cli/ir/model'
import { memoize } from '@x-cli/ir/records'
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
  const mainOf = memoize((endpoint: Endpoint) => things.main(endpoint, places.of(endpoint).noun))
  const resources = resourcesIn(places, mainOf)

  const known = new Set<string>()
  for (const place of places.all) for (const noun of resources.at(place)?.nouns ?? []) known.add(noun)
  for (const endpoint of endpoints) {
    const { kind, nouns } = mainOf(endpoint)
    const place = places.of(endpoint)
    const isUndescribed = kind.fields.size === 0 && place.step.key !== place.noun && place.noun === place.parent?.noun
    const inner = isTextSearch(endpoint) ? things.inner(kind).flatMap((thing) => thing.nouns.slice(0, 1)) : []
    for (const noun of [...inner, ...(kind.fields.has('id') ? nouns : []), ...(isUndescribed ? [place.noun] : [])])
      known.add(noun)
    if (kind.fields.has('id') && nouns.length === 0) known.add(place.noun)
  }
  known.delete('')

  const needsAt = memoize((endpoint: Endpoint) => needsOf(endpoint, places.of(endpoint), schemas, known))
  const needs = new Nearby<Need>()
  const all = endpoints.filter(({ deprecated }) => !deprecated).flatMap(needsAt)
  for (const need of all.sort((a, b) => Number(b.isCentral) - Number(a.isCentral))) {
    needs.add(need.noun, places.of(need.endpoint), need)
  }
  const keys = keysIn(schemas, things)
  return { endpoints, places, things, keys, resources, mainOf, actionsAt: actionsIn(places), needsOf: needsAt, needs }
}
