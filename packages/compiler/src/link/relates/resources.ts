import type { Endpoint, Param } from '@x-cli/ir'
import { cached, idNameOf } from '@x-cli/ir'
import { headOf, isBackgroundWork } from './nouns.js'
import { collectionOf, isWithin, Nearby, type Place, type Places, scopeOf } from './places.js'
import { type Kind, overlap, type Thing } from './things.js'

/** A place whose last id picks one thing, such as `/pets/{petId}`. */
export interface Resource {
  place: Place
  param: Param
  nouns: string[]
  kind: Kind | undefined
  /** The last word of each noun. */
  heads: string[]
  /** Its id is named after something other than what its collection holds, and nothing is created there. */
  isBorrower: boolean
}

export interface Match {
  resource: Resource
  /** Whether the evidence is good enough to fill in an id. */
  isSure: boolean
  /** From 0 to 1. */
  strength: number
}

export interface Resources {
  at(place: Place): Resource | undefined
  /** The resource that an operation on a collection lists or creates. */
  memberOf(place: Place, thing: Thing): Resource | undefined
  /** The resource that a thing is one of, going by its schema and what it is called. */
  homeOf(thing: Thing, nouns: string[], from: Place): Match | undefined
  /** Other places that take a resource's id in their path, as `/dagSources/{dag_id}` takes that of a `dag`. */
  borrowersOf(resource: Resource): Resource[]
  /** The resources whose fields are like a thing's. */
  lookalikes(kind: Kind): Match[]
}

/** A kind with fewer fields, such as `{id, name}`, could be anything. */
const FEWEST_TELLING_FIELDS = 3
/** A field that more kinds have tells them apart too little. */
const MOST_KINDS_WITH_FIELD = 12
const ALIKE = 0.5

export function resourcesIn(places: Places, mainOf: (endpoint: Endpoint) => Thing): Resources {
  const all = new Map<Place, Resource>()
  for (const place of places.all) {
    const isHalfAnId = place.endpoints.length === 0 && [...place.children.values()].every(({ step }) => step.isId)
    const isRetired = place.endpoints.length === place.size && place.endpoints.every(({ deprecated }) => deprecated)
    if (place.step.isId && place.step.param && !isHalfAnId && !isRetired)
      all.set(place, resourceAt(place, place.step.param, mainOf))
  }
  const largestFirst = [...all.values()].sort((a, b) => b.place.size - a.place.size)
  const byNoun = new Nearby<Resource>()
  const byKind = new Nearby<Resource, Kind>()
  const owned = new Set(largestFirst.filter((each) => !each.isBorrower).map(({ place }) => place.noun))
  for (const resource of largestFirst) {
    const { place, nouns, kind } = resource
    const ownNouns = nouns.filter((noun) => noun !== place.noun || !resource.isBorrower || !owned.has(noun))
    for (const noun of new Set(ownNouns.map(headOf))) byNoun.add(noun, place, resource)
    if (kind && kind.fields.size >= FEWEST_TELLING_FIELDS) byKind.add(kind, place, resource)
  }

  const membersOf = cached((place: Place): Resource[] =>
    [...place.children.values()]
      .filter(({ step }) => step.isId)
      .flatMap((child) => [...(all.has(child) ? [all.get(child) as Resource] : membersOf(child))])
      .sort((a, b) => b.place.size - a.place.size),
  )

  function memberOf(place: Place, thing: Thing): Resource | undefined {
    // An operation on a part often answers with the part's owner.
    const owner = all.get(place.ids.at(-1) ?? place)
    if (!thing.many && !place.step.isId && thing.kind.fields.size > 0 && thing.kind === owner?.kind) return undefined
    const [member] = place.step.isId && !thing.many ? [] : membersOf(place)
    if (member) return mayBe(thing, member) ? member : undefined
    // A view of a collection, such as `/books/latest` or `/users/search`.
    const [viewed] = place.parent && !place.step.isId ? membersOf(place.parent) : []
    if (!viewed) return undefined
    return (place.isVerb ? mayBe(thing, viewed) : likeness(thing.kind, viewed.kind) >= 0.8) ? viewed : undefined
  }

  function homeOf(thing: Thing, nouns: string[], from: Place): Match | undefined {
    const near = byKind.find(thing.kind, from)
    for (const noun of nouns) byNoun.find(headOf(noun), from, near)
    let best: Match | undefined
    let bestScore = 0
    for (const [resource, sharedSteps] of near) {
      const match = judge(thing, nouns, resource, from)
      const standing = resource.isBorrower ? 0 : 0.03 * (sharedSteps + Math.log2(resource.place.size))
      const score = match ? match.strength + standing : 0
      if (score > bestScore) [best, bestScore] = [match, score]
    }
    return best
  }

  const borrowers = new Nearby<Resource>()
  for (const resource of largestFirst.filter(({ isBorrower }) => isBorrower))
    borrowers.add(idWord(resource), resource.place, resource)
  const borrowersOf = cached((resource: Resource): Resource[] => {
    const near = resource.isBorrower ? [] : [...borrowers.find(idWord(resource), resource.place).keys()]
    return near.filter(({ place }) => scopeOf(place) === scopeOf(resource.place))
  })

  return { borrowersOf, at: (place) => all.get(place), memberOf, homeOf, lookalikes: lookalikesAmong(largestFirst) }
}

const idWord = ({ place }: Resource): string => `${place.noun} ${place.step.key}`

function resourceAt(place: Place, param: Param, mainOf: (endpoint: Endpoint) => Thing): Resource {
  const collection = collectionOf(place)
  const replies = (at: Place, method: string): Thing[] => at.endpoints.filter((e) => e.method === method).map(mainOf)
  const samples = [
    ...replies(place, 'GET').filter(({ many }) => !many),
    ...replies(collection, 'GET').filter(({ many }) => many),
    ...replies(place, 'PATCH'),
    ...replies(collection, 'POST'),
  ]
  const nouns = [...new Set([place.noun, collection.noun])].filter(Boolean)
  const kind = samples.find((sample) => sample.kind.fields.size > 0)?.kind
  const isBorrower = !place.noun.includes(headOf(collection.noun)) && replies(collection, 'POST').length === 0
  return { place, param, nouns, heads: nouns.map(headOf), kind, isBorrower }
}

const likeness = (one: Kind, other: Kind | undefined): number =>
  other && Math.min(one.fields.size, other.fields.size) >= FEWEST_TELLING_FIELDS ? overlap(one, other) : 0

/** Whether nothing speaks against a thing being one of a resource. */
function mayBe({ kind, nouns }: Thing, resource: Resource): boolean {
  if (kind.fields.size === 0 || !resource.kind || kind === resource.kind) return true
  if (nouns.some((noun) => resource.heads.includes(headOf(noun)))) return true
  return !isBackgroundWork(nouns) && overlap(kind, resource.kind) >= ALIKE
}

function judge(thing: Thing, nouns: string[], resource: Resource, from: Place): Match | undefined {
  const isSameKind = thing.kind === resource.kind && thing.kind.fields.size >= FEWEST_TELLING_FIELDS
  const isNamed = nouns.some((noun) => resource.nouns.includes(noun))
  const isCalledAlike = isNamed || nouns.some((noun) => resource.heads.includes(headOf(noun)))
  const isKnown = resource.kind !== undefined && thing.kind.fields.size > 0
  const alike = resource.kind && isKnown ? overlap(thing.kind, resource.kind) : ALIKE
  if (!isSameKind && alike < ALIKE) return undefined
  // An id means something only among its own kind, but a login is the same wherever it stands.
  const isByName = idNameOf(resource.param.name).key === '' && thing.kind.fields.has('login')
  const isSure = isSameKind || (isNamed && (!isKnown || alike >= 0.7)) || (isCalledAlike && isByName)
  const outer = scopeOf(resource.place)
  const isInScope = !outer || isWithin(from, outer)
  const evidence = (isSameKind ? 0.6 : 0.5 * alike) + (isNamed ? 0.4 : isCalledAlike ? 0.3 : 0)
  return { resource, isSure, strength: evidence * (isInScope ? 1 : 0.6) }
}

function lookalikesAmong(resources: Resource[]): (kind: Kind) => Match[] {
  const holders = new Map<string, Resource[]>()
  const seen = new Set<Kind>()
  for (const resource of resources) {
    if (!resource.kind || seen.has(resource.kind)) continue
    seen.add(resource.kind)
    for (const name of resource.kind.fields.keys()) holders.get(name)?.push(resource) ?? holders.set(name, [resource])
  }
  return cached((kind: Kind): Match[] => {
    const scores = new Map<Resource, number>()
    for (const name of kind.fields.keys()) {
      const having = holders.get(name) ?? []
      if (having.length > MOST_KINDS_WITH_FIELD) continue
      for (const resource of having) scores.set(resource, (scores.get(resource) ?? 0) + 1 / having.length)
    }
    const alike = [...scores].filter(([resource]) => likeness(kind, resource.kind) >= 0.4).sort((a, b) => b[1] - a[1])
    const top = alike[0]?.[1] ?? 0
    return alike
      .filter(([, score]) => score >= Math.max(1, 0.6 * top))
      .slice(0, 2)
      .map(([resource, score]) => ({ resource, isSure: false, strength: (0.8 * score) / top }))
  })
}
