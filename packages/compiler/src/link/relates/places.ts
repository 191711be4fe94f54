import type { Endpoint } from '@x-cli/ir'
import { idNameOf, type PathStep, stepsOf } from '@x-cli/ir'
import { literalNoun, nounOf } from './nouns.js'

/** A node in the tree of an API's paths. */
export interface Place {
  parent: Place | undefined
  step: PathStep
  /** The number of steps from the root. */
  depth: number
  children: Map<string, Place>
  endpoints: Endpoint[]
  /** The number of operations here and below. */
  size: number
  /** What the path last spoke of. */
  noun: string
  /** Whether its step only says what is done, as in `/users/search`. */
  isVerb: boolean
  /** The places of the ids on the way here, outermost first, this one included. */
  ids: Place[]
}

export interface Places {
  all: Place[]
  of(endpoint: Endpoint): Place
}

export function placesOf(endpoints: Endpoint[]): Places {
  const root = newPlace(undefined, { key: '', isId: false })
  const all = [root]
  const homes = new Map<Endpoint, Place>()
  for (const endpoint of endpoints) {
    let place = root
    for (const step of stepsOf(endpoint)) {
      const known = place.children.get(step.key)
      place = known ?? newPlace(place, step)
      if (!known) all.push(place)
      place.size++
    }
    place.endpoints.push(endpoint)
    homes.set(endpoint, place)
  }
  return { all, of: (endpoint) => homes.get(endpoint) ?? root }
}

function newPlace(parent: Place | undefined, step: PathStep): Place {
  const named = step.param ? step.isId && nounOf(idNameOf(step.param.name).thing) : literalNoun(step.key)
  const place: Place = {
    parent,
    step,
    depth: parent ? parent.depth + 1 : 0,
    children: new Map(),
    endpoints: [],
    size: 0,
    noun: named || (parent?.noun ?? ''),
    isVerb: !step.param && !named && parent !== undefined,
    ids: parent?.ids ?? [],
  }
  if (step.isId) place.ids = [...place.ids, place]
  parent?.children.set(step.key, place)
  return place
}

/** The collection that an id picks from: `/repos` for `/repos/{owner}/{repo}`. */
export function collectionOf(place: Place): Place {
  return place.step.param && place.parent ? collectionOf(place.parent) : place
}

/** The thing within which an id has its meaning: the repository, for an issue. */
export function scopeOf(place: Place): Place | undefined {
  const { ids } = collectionOf(place)
  return ids[ids.length - 1]
}

/** Whether the path of `place` runs through `outer`. */
export function isWithin(place: Place, outer: Place): boolean {
  let current: Place | undefined = place
  while (current && current.depth > outer.depth) current = current.parent
  return current === outer
}

/** How many of a target's ids the path to a place does not give. */
export function idsMissing(place: Place, target: Place): number {
  let shared = 0
  while (shared < target.ids.length && target.ids[shared] === place.ids[shared]) shared++
  return target.ids.length - shared
}

/** The most that is kept under one word at one place, which keeps a look-up's cost apart from the API's size. */
const MOST_NEARBY = 8

/** Things filed under a word, to be found from a place: those that share the most of its path come first. */
export class Nearby<Thing, Word = string> {
  readonly #filed = new Map<Word, Map<Place, Thing[]>>()

  add(word: Word, home: Place, thing: Thing): void {
    const byPlace = this.#filed.get(word) ?? new Map<Place, Thing[]>()
    this.#filed.set(word, byPlace)
    for (let place: Place | undefined = home; place; place = place.parent) {
      const things = byPlace.get(place)
      if (!things) byPlace.set(place, [thing])
      else if (things.length < MOST_NEARBY) things.push(thing)
    }
  }

  /** Adds to `found` each thing with the number of steps that it shares. */
  find(word: Word, from: Place, found = new Map<Thing, number>()): Map<Thing, number> {
    const byPlace = this.#filed.get(word)
    for (let place: Place | undefined = from; byPlace && place; place = place.parent) {
      const things = byPlace.get(place)
      if (things) for (const thing of things) if (!found.has(thing)) found.set(thing, place.depth)
    }
    return found
  }
}
