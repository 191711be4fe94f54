import { type Endpoint, headNoun, idNameOf, type Param, type RecordType } from '@x-cli/ir'
import { cached, memoize } from '@x-cli/util'
import { type Entity, NO_FIELDS, overlap } from './entities.js'
import { isBackgroundWork } from './nouns.js'
import { collectionOf, isWithin, NearbyIndex, type PathNode, type PathTree, scopeOf } from './path-tree.js'

/** A node whose last id picks one entity, such as `/pets/{petId}`. */
export interface Resource {
  node: PathNode
  param: Param
  nouns: string[]
  recordType: RecordType | undefined
  /** The last word of each noun. */
  heads: string[]
  /** Its id is named after something other than what its collection holds, and nothing is created there. */
  hasForeignId: boolean
}

export interface Match {
  resource: Resource
  /** Whether the evidence is good enough to fill in an id. */
  isSure: boolean
  /** From 0 to 1. */
  strength: number
}

export interface Resources {
  at(node: PathNode): Resource | undefined
  /** The resource that an operation on a collection lists or creates. */
  memberOf(node: PathNode, entity: Entity): Resource | undefined
  /** The resource that an entity is one of, going by its schema and what it is called. */
  resourceOf(recordType: RecordType, nouns: string[], from: PathNode): Match | undefined
  /** The resource that a noun alone means, as seen from a node. */
  called(noun: string, from: PathNode): Match | undefined
  /** The resources whose fields are like an entity's. */
  lookalikes(recordType: RecordType): Match[]
}

/** A type with fewer fields, such as `{id, name}`, could be anything. */
const MIN_TELLING_FIELDS = 3
/** A field that more types have tells them apart too little. */
const MAX_TYPES_WITH_FIELD = 12
const ALIKE = 0.5

export function resourcesIn(tree: PathTree, mainOf: (endpoint: Endpoint) => Entity): Resources {
  const all = new Map<PathNode, Resource>()
  for (const node of tree.all) {
    const isHalfAnId = node.endpoints.length === 0 && [...node.children.values()].every(({ step }) => step.isId)
    const isRetired = node.endpoints.length === node.size && node.endpoints.every(({ deprecated }) => deprecated)
    if (node.step.isId && node.step.param && !isHalfAnId && !isRetired)
      all.set(node, resourceAt(node, node.step.param, mainOf))
  }
  const largestFirst = [...all.values()].sort((a, b) => b.node.size - a.node.size)
  const byNoun = new NearbyIndex<Resource>()
  const byType = new NearbyIndex<Resource, RecordType>()
  const owned = new Set(largestFirst.filter((each) => !each.hasForeignId).map(({ node }) => node.noun))
  for (const resource of largestFirst) {
    const { node, nouns, recordType } = resource
    const ownNouns = nouns.filter((noun) => noun !== node.noun || !resource.hasForeignId || !owned.has(noun))
    for (const noun of new Set(ownNouns.map(headNoun))) byNoun.add(noun, node, resource)
    if (recordType && recordType.fields.size >= MIN_TELLING_FIELDS) byType.add(recordType, node, resource)
  }

  const membersOf = cached((node: PathNode): Resource[] =>
    [...node.children.values()]
      .filter(({ step }) => step.isId)
      .flatMap((child) => all.get(child) ?? membersOf(child))
      .sort((a, b) => b.node.size - a.node.size),
  )

  function memberOf(node: PathNode, entity: Entity): Resource | undefined {
    // An operation on a part often answers with the part's owner.
    const owner = all.get(node.ids.at(-1) ?? node)
    if (!entity.many && !node.step.isId && entity.recordType.fields.size > 0 && entity.recordType === owner?.recordType)
      return undefined
    const [member] = node.step.isId && !entity.many ? [] : membersOf(node)
    if (member) return mayBe(entity, member) ? member : undefined
    // A view of a collection, such as `/books/latest` or `/users/search`.
    const [viewed] = node.parent && !node.step.isId ? membersOf(node.parent) : []
    if (!viewed) return undefined
    return (node.isVerb ? mayBe(entity, viewed) : likeness(entity.recordType, viewed.recordType) >= 0.8)
      ? viewed
      : undefined
  }

  function resourceOf(recordType: RecordType, nouns: string[], from: PathNode): Match | undefined {
    const near = byType.find(recordType, from)
    for (const noun of nouns) byNoun.find(headNoun(noun), from, near)
    let best: Match | undefined
    let bestScore = 0
    for (const [resource, sharedSteps] of near) {
      const match = judge(recordType, nouns, resource, from)
      const standing = resource.hasForeignId ? 0 : 0.03 * (sharedSteps + Math.log2(resource.node.size))
      if (!match || match.strength + standing <= bestScore) continue
      best = match
      bestScore = match.strength + standing
    }
    return best
  }

  const calledAt = cached((noun: string) => memoize((from: PathNode) => resourceOf(NO_FIELDS, [noun], from)))

  return {
    at: (node) => all.get(node),
    memberOf,
    resourceOf,
    called: (noun, from) => calledAt(noun)(from),
    lookalikes: lookalikesAmong(largestFirst),
  }
}

function resourceAt(node: PathNode, param: Param, mainOf: (endpoint: Endpoint) => Entity): Resource {
  const collection = collectionOf(node)
  const replies = (at: PathNode, method: string): Entity[] =>
    at.endpoints.filter((e) => e.method === method).map(mainOf)
  const samples = [
    ...replies(node, 'GET').filter(({ many }) => !many),
    ...replies(collection, 'GET').filter(({ many }) => many),
    ...replies(node, 'PATCH'),
    ...replies(collection, 'POST'),
  ]
  const nouns = [...new Set([node.noun, collection.noun])].filter(Boolean)
  const recordType = samples.find((sample) => sample.recordType.fields.size > 0)?.recordType
  const hasForeignId = !node.noun.includes(headNoun(collection.noun)) && replies(collection, 'POST').length === 0
  return { node, param, nouns, heads: nouns.map(headNoun), recordType, hasForeignId }
}

const likeness = (one: RecordType, other: RecordType | undefined): number =>
  other && Math.min(one.fields.size, other.fields.size) >= MIN_TELLING_FIELDS ? overlap(one, other) : 0

/** Whether nothing speaks against an entity being one of a resource. */
function mayBe({ recordType, nouns }: Entity, resource: Resource): boolean {
  if (recordType.fields.size === 0 || !resource.recordType || recordType === resource.recordType) return true
  if (nouns.some((noun) => resource.heads.includes(headNoun(noun)))) return true
  return !isBackgroundWork(nouns) && overlap(recordType, resource.recordType) >= ALIKE
}

export function isInScope({ node }: Resource, from: PathNode): boolean {
  const scope = scopeOf(node)
  return !scope || isWithin(from, scope)
}

function judge(recordType: RecordType, nouns: string[], resource: Resource, from: PathNode): Match | undefined {
  const isSameType = recordType === resource.recordType && recordType.fields.size >= MIN_TELLING_FIELDS
  const isKnown = resource.recordType !== undefined && recordType.fields.size > 0
  const alike = resource.recordType && isKnown ? overlap(recordType, resource.recordType) : ALIKE
  if (!isSameType && alike < ALIKE) return undefined
  const isNamed = nouns.some((noun) => resource.nouns.includes(noun))
  const isCalledAlike = isNamed || nouns.some((noun) => resource.heads.includes(headNoun(noun)))
  // An id means something only among its own kind, but a login is the same wherever it stands.
  const isByName = recordType.fields.has('login') && idNameOf(resource.param.name).key === ''
  const isSure = isSameType || (isNamed && (!isKnown || alike >= 0.7)) || (isCalledAlike && isByName)
  const evidence = (isSameType ? 0.6 : 0.5 * alike) + (isNamed ? 0.4 : isCalledAlike ? 0.3 : 0)
  return { resource, isSure, strength: evidence * (isInScope(resource, from) ? 1 : 0.6) }
}

function lookalikesAmong(resources: Resource[]): (recordType: RecordType) => Match[] {
  const holders = new Map<string, Resource[]>()
  const seen = new Set<RecordType>()
  for (const resource of resources) {
    if (!resource.recordType || seen.has(resource.recordType)) continue
    seen.add(resource.recordType)
    for (const name of resource.recordType.fields.keys())
      holders.get(name)?.push(resource) ?? holders.set(name, [resource])
  }
  return cached((recordType: RecordType): Match[] => {
    const scores = new Map<Resource, number>()
    for (const name of recordType.fields.keys()) {
      const having = holders.get(name) ?? []
      if (having.length > MAX_TYPES_WITH_FIELD) continue
      for (const resource of having) scores.set(resource, (scores.get(resource) ?? 0) + 1 / having.length)
    }
    const alike = [...scores]
      .filter(([resource]) => likeness(recordType, resource.recordType) >= 0.4)
      .sort((a, b) => b[1] - a[1])
    const top = alike[0]?.[1] ?? 0
    return alike
      .filter(([, score]) => score >= Math.max(1, 0.6 * top))
      .slice(0, 2)
      .map(([resource, score]) => ({ resource, isSure: false, strength: (0.8 * score) / top }))
  })
}
