import { type Endpoint, isLookUp, toNoun } from '@x-cli/ir'
import type { ApiMap } from './api-map.js'
import { type Entity, hasId } from './entities.js'
import { collectionOf, type PathNode } from './path-tree.js'
import { isInScope, type Match } from './resources.js'

const MAX_CHOICES = 12

/** The resources that the path alone shows a reply to be of. */
export function matchesByPath(
  endpoint: Endpoint,
  entity: Entity,
  nouns: string[],
  { tree, resources }: ApiMap,
): Match[] {
  const node = tree.of(endpoint)
  const itself = !entity.many && resources.at(node)
  const member =
    itself || (endpoint.method === 'GET' || endpoint.method === 'POST' ? resources.memberOf(node, entity) : undefined)
  if (!member) return choicesOf(endpoint).flatMap((noun) => named(noun, node, resources))
  const isList = !itself && isLookUp(endpoint) && (collectionOf(member.node) === node || node.isVerb)
  const isOne = entity.many || !isList
  const own = { resource: member, isSure: isOne, strength: 1 }
  // Members of a collection such as `/forks` have their own resource elsewhere, where the call's id would be wrong.
  const match = entity.recordType.fields.size > 0 ? resources.resourceOf(entity.recordType, nouns, node) : undefined
  const isElsewhere = match && !match.resource.nouns.includes(node.noun) && match.resource.node.size > member.node.size
  return isElsewhere ? [own, { ...match, isSure: match.isSure && isOne, strength: 0.4 }] : [own]
}

/** The values of a path's placeholders with a fixed list, which may name what is listed: `/top/{artists or tracks}`. */
const choicesOf = (endpoint: Endpoint): string[] =>
  endpoint.method === 'GET'
    ? endpoint.params
        .flatMap(({ location, schema }) => (location === 'path' && schema.enum) || [])
        .slice(0, MAX_CHOICES)
        .flatMap((value) => (typeof value === 'string' ? toNoun(value) : []))
    : []

function named(noun: string, from: PathNode, resources: ApiMap['resources']): Match[] {
  const match = resources.called(noun, from)
  return match?.resource.nouns.includes(noun) ? [{ ...match, isSure: false }] : []
}

/** The resources that an entity's schema and names show it to be of. */
export function matchesOf(entity: Entity, nouns: string[], from: PathNode, { resources }: ApiMap): Match[] {
  const matches = (entity.branches ?? []).map((branch) => resources.resourceOf(branch.recordType, branch.nouns, from))
  if (new Set(matches.map((match) => match?.resource)).size > 1) {
    return matches.flatMap((match) => (match ? [{ ...match, isSure: false }] : []))
  }
  const match = resources.resourceOf(entity.recordType, nouns, from)
  if (match) return [match]
  return hasId(entity.recordType)
    ? resources.lookalikes(entity.recordType).filter(({ resource }) => isInScope(resource, from))
    : []
}
