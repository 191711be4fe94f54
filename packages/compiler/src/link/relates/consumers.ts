import { idNameOf } from '@x-cli/ir'
import type { ApiMap } from './api-map.js'
import { inputBindings } from './bindings.js'
import type { IdInput } from './id-inputs.js'
import type { Output } from './outputs.js'
import { collectionOf, idsMissing, isWithin, type PathNode, scopeOf } from './path-tree.js'
import type { Source } from './ranking.js'

const LIKELIHOOD = { ownMethod: 0.92, essential: 0.76, optional: 0.45 }
const EACH_NEXT_INPUT = 0.94
/** An entity with more operations of its own has better next steps than one that needs further ids. */
const MANY_OPERATIONS = 8

/** Offers what takes the id of an entity in the reply in its query or body. */
export function offerConsumers(source: Source, output: Output): void {
  const { node, map, ranking } = source
  const near = new Map<IdInput, number>()
  for (const noun of output.nouns) map.idInputs.find(noun, node, near)
  const weighed = [...near.keys()]
    .filter((input) => isFor(input, output, map))
    .map((input) => ({ input, weight: likelihoodOf(source, output, input) }))
    .sort((a, b) => b.weight - a.weight)
  for (const [rank, { input, weight }] of weighed.entries()) {
    ranking.offer(input.endpoint, output.weight * weight * EACH_NEXT_INPUT ** rank, () =>
      inputBindings(source, output, input),
    )
  }
}

/** Whether an input is for this entity's id, and not for another's that is called the same. */
function isFor(input: IdInput, { resource, entity, isMain }: Output, { tree, resources }: ApiMap): boolean {
  if (!isMain && !input.isEssential) return false
  if (idNameOf(input.param.name).key === 'uri' && !entity.recordType.fields.has('uri')) return false
  if (!resource) return true
  const target = tree.of(input.endpoint)
  const scope = scopeOf(resource.node)
  // An id means nothing outside its scope. And below the entity's own path, a second id is another entity's.
  if ((scope && !isWithin(target, scope)) || isWithin(target, resource.node)) return false
  if (target === collectionOf(resource.node)) return input.endpoint.method !== 'POST'
  const isRival = (node: PathNode): boolean =>
    resources.at(node)?.hasForeignId === false && node.noun === input.noun && collectionOf(node).noun !== input.noun
  return !isRival(target) && ![...target.children.values()].some(isRival)
}

function likelihoodOf({ node, map }: Source, { resource, isMain }: Output, input: IdInput): number {
  const target = map.tree.of(input.endpoint)
  // Where ids go in the query or the body, these are the entity's own methods.
  const isOnItself = isMain && target.noun === input.noun && (target.isVerb || target === node)
  const isOwnMethod = isOnItself && idNameOf(input.param.name).entity === ''
  const likelihood = LIKELIHOOD[isOwnMethod ? 'ownMethod' : input.isEssential ? 'essential' : 'optional']
  const eachMissingId = resource && resource.node.size > MANY_OPERATIONS ? 0.75 : 0.97
  return likelihood * (input.endpoint.method === 'DELETE' ? 0.85 : 1) * eachMissingId ** idsMissing(node, target)
}
