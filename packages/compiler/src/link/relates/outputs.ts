import { type Endpoint, idNameOf, isLookUp, type RecordType, toNoun } from '@x-cli/ir'
import { cached, memoize } from '@x-cli/util'
import type { ApiMap } from './api-map.js'
import { type Entity, hasId, hasIdOf, NO_FIELDS, pointerTo } from './entities.js'
import { looseOutputsOf, WEIGHT } from './loose-outputs.js'
import { matchesByPath, matchesOf } from './matches.js'
import { isBackgroundWork, isVague } from './nouns.js'
import { collectionOf, isWithin, type PathNode } from './path-tree.js'
import { isInScope, type Match, type Resource } from './resources.js'

/** An entity that a reply gives, whose id other operations take. */
export interface Output {
  entity: Entity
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

/** With this many operations on a list's items, what they merely mention would never be offered. */
const ENOUGH_TO_DO = 6

export function outputsOf(endpoint: Endpoint, map: ApiMap): Output[] {
  const node = map.tree.of(endpoint)
  if (endpoint.method === 'HEAD' || map.roleOf(endpoint).action === 'delete') return []
  const main = map.mainOf(endpoint)
  const own = mainOutputs(endpoint, main, map)
  const ownNode = own[0]?.resource?.node
  // A reply that is no one entity, such as a search's, is about the entities in it.
  const isContainer = !ownNode && !(main.many && hasId(main.recordType))
  const loose = ownNode ? [] : looseOutputsOf(main, own.length > 0 && main.recordType.fields.size > 0, map)
  if (main.many && ownNode && ownNode.size >= ENOUGH_TO_DO) return own
  const from = ownNode ?? node
  const inner = innerOutputs(main, from, map)
  const share = main.many ? WEIGHT.inList : WEIGHT.inRecord
  const mentioned = inner.map((each) =>
    isContainer ? weighed(each, WEIGHT.inContainer, !hasId(main.recordType) || each.entity.many) : weighed(each, share),
  )
  mentioned.push(...foreignOutputs(main, from, map).map((each) => weighed(each, share)))
  const seen = new Set(own.map(({ resource }) => resource))
  // A second entity of one resource, such as a repository's parent, would be taken for the first.
  const isNew = ({ resource }: Output): unknown =>
    resource && !seen.has(resource) && !isWithin(node, resource.node) && seen.add(resource)
  return [...own, ...mentioned.filter(isNew), ...loose]
}

const weighed = (output: Output, share: number, isMain = false): Output => ({
  ...output,
  isMain,
  weight: output.weight * share,
})

function outputOf(entity: Entity, { resource, isSure, strength }: Match): Output {
  return { entity, nouns: resource.nouns, resource, isSure, isMain: true, weight: Math.min(1, strength + 0.3) }
}

function mainOutputs(endpoint: Endpoint, entity: Entity, map: ApiMap): Output[] {
  const node = map.tree.of(endpoint)
  const isDescribed = entity.recordType.fields.size > 0
  const nouns = isBackgroundWork(entity.nouns)
    ? entity.nouns
    : [...new Set([...entity.nouns, node.noun])].filter(Boolean)
  const byPath = matchesByPath(endpoint, entity, nouns, map)
  const needsSchema = byPath.length === 0 && (isDescribed || isLookUp(endpoint))
  const matches = needsSchema ? matchesOf(entity, nouns, node, map) : byPath
  const { action, id_arg } = map.roleOf(endpoint)
  const isCreate = action === 'create' && (byPath.length > 0 || node.isVerb)
  // A reply that the document does not describe is taken for one entity only after a create or a read of one.
  const mayBeOne = isDescribed || isCreate || (action === 'read' && id_arg !== undefined)
  if (matches.length > 0)
    return matches.map((match) => outputOf(entity, { ...match, isSure: match.isSure && mayBeOne }))
  const isAboutIt = isDescribed
    ? hasIdOf(entity.recordType, nouns)
    : node.isVerb || isLookUp(endpoint) || endpoint.method === 'POST'
  return isAboutIt ? [{ entity, nouns, resource: undefined, isSure: mayBeOne, isMain: true, weight: 1 }] : []
}

/** Many replies hold one kind of record, so what lies in it is matched once for each node. */
const innerMatches = memoize((map: ApiMap) =>
  cached((inner: Entity) => cached((from: PathNode) => matchesOf(inner, inner.nouns, from, map))),
)

function innerOutputs(outer: Entity, from: PathNode, map: ApiMap): Output[] {
  const others = map.innerOf(outer.recordType).filter(({ recordType }) => recordType !== outer.recordType)
  return others.flatMap((inner) =>
    innerMatches(map)(inner)(from).map((match) => {
      const [pointer, many] = [outer.pointer + inner.pointer, outer.many || inner.many]
      return outputOf({ recordType: inner.recordType, nouns: inner.nouns, pointer, many }, match)
    }),
  )
}

/** The fields that hold the id of something else, with that entity's noun. */
const foreignKeys = memoize(({ fields }: RecordType) =>
  [...fields.values()].flatMap(({ name }) => {
    if (!/(id|number|name|slug|code)$/i.test(name)) return []
    const { entity, key } = idNameOf(name)
    return entity && key && !isVague(entity) ? [{ name, key, noun: toNoun(entity) }] : []
  }),
)

function foreignOutputs({ recordType, pointer, many }: Entity, from: PathNode, { resources }: ApiMap): Output[] {
  return foreignKeys(recordType).flatMap(({ name, key, noun }) => {
    const match = resources.called(noun, from)
    if (!match || idNameOf(match.resource.param.name).key !== key || !isInScope(match.resource, from)) return []
    // In a far corner of the API, the same word may mean something else.
    if (!match.isSure || !isWithin(from, collectionOf(match.resource.node).parent ?? from)) return []
    const entity = { recordType: NO_FIELDS, pointer, many, nouns: [noun] }
    return [{ ...outputOf(entity, match), idPointer: pointerTo(pointer, name) }]
  })
}
