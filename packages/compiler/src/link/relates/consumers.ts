import { idNameOf, isLookUp } from '@x-cli/ir'
import type { ApiMap } from './api-map.js'
import { inputBindings } from './bindings.js'
import type { IdInput } from './id-inputs.js'
import type { Output } from './outputs.js'
import { collectionOf, idsMissing, isWithin, type PathNode, scopeOf, sharedDepth } from './path-tree.js'
import type { Source } from './ranking.js'

const LIKELIHOOD = { ownMethod: 0.92, essential: 0.76, optionalInCreate: 0.66, optional: 0.45 }
const EACH_NEXT = { input: 0.985, ofPart: 0.94 }
/** An entity with more operations of its own has better next steps than one that needs further ids. */
const MANY_OPERATIONS = 8

/** Offers what takes the id of an entity in the reply in its query or body. */
export function offerConsumers(source: Source, output: Output): void {
  const { node, map, ranking } = source
  const near = new Map<IdInput, number>()
  for (const noun of output.nouns) map.idInputs.find(noun, node, near)
  if (near.size === 0) return
  const weighed = [...near.keys()]
    .filter((input) => isFor(input, output, map))
    .map((input) => ({ input, weight: likelihoodOf(source, output, input) }))
    .sort((a, b) => b.weight - a.weight)
  // Each further operation of one part of the API counts less, so that other parts have room.
  const offered = new Map<PathNode | undefined, number>()
  for (const [rank, { input, weight }] of weighed.entries()) {
    const part = partOf(map.tree.of(input.endpoint))
    const ofPart = offered.get(part) ?? 0
    offered.set(part, ofPart + 1)
    ranking.offer(input.endpoint, output.weight * weight * EACH_NEXT.input ** rank * EACH_NEXT.ofPart ** ofPart, () =>
      inputBindings(source, output, input),
    )
  }
}

/** The group of an RPC-style method, or else the collection that a path leads to. */
const partOf = (node: PathNode): PathNode | undefined =>
  node.children.size === 0 && !node.step.isId ? node.parent : collectionOf(node)

/** Whether an input is for this entity's id, and not for another's that is called the same. */
function isFor(input: IdInput, { resource, entity, isMain }: Output, { tree, resources, inPaths }: ApiMap): boolean {
  if (!isMain && !input.isEssential) return false
  if (idNameOf(input.param.name).key === 'uri' && !entity.recordType.fields.has('uri')) return false
  if (!resource) return true
  const target = tree.of(input.endpoint)
  const scope = scopeOf(resource.node)
  // An id means nothing outside its scope. And below the entity's own path, a second id is another entity's.
  if ((scope && !isWithin(target, scope)) || isWithin(target, resource.node)) return false
  if (target === collectionOf(resource.node)) return input.endpoint.method !== 'POST'
  // Two parts of an API may each have their own sessions, and an operation means those of its own part.
  const nearest = resources.called(input.noun, target)?.resource
  if (nearest && sharedDepth(nearest.node, target) > sharedDepth(resource.node, target)) return false
  // And a template's `folder_id` means a template folder, where there are such.
  const compound = `${target.noun} ${input.noun}`
  if (inPaths.has(compound) && !resource.nouns.includes(compound)) return false
  const isRival = (node: PathNode): boolean =>
    node.noun === input.noun && resources.at(node)?.hasForeignId === false && collectionOf(node).noun !== input.noun
  return !isRival(target) && ![...target.children.values()].some(isRival)
}

function likelihoodOf({ node, map }: Source, { resource, isMain }: Output, input: IdInput): number {
  const target = map.tree.of(input.endpoint)
  // Where ids go in the query or the body, these are the entity's own methods.
  const isOnItself = target.noun === input.noun && (target.isVerb || target === node)
  const isInGroup =
    !resource && input.isEssential && (target.parent === node.parent || target.parent?.noun === input.noun)
  const isOwnMethod = isMain && ((isOnItself && idNameOf(input.param.name).entity === '') || isInGroup)
  const creates = input.endpoint.method === 'POST' && !target.step.isId && !isLookUp(input.endpoint)
  const optional = creates ? 'optionalInCreate' : 'optional'
  const likelihood = LIKELIHOOD[isOwnMethod ? 'ownMethod' : input.isEssential ? 'essential' : optional]
  const eachMissingId = resource && resource.node.size > MANY_OPERATIONS ? 0.75 : 0.97
  return (
    likelihood *
    (map.actionOf(input.endpoint) === 'delete' ? 0.85 : isInGroup && !target.isVerb ? 0.95 : 1) *
    eachMissingId ** idsMissing(node, target)
  )
}
