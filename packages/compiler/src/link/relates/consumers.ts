import { idNameOf, isLookUp } from '@x-cli/ir'
import type { ApiMap } from './api-map.js'
import { inputBindings } from './bindings.js'
import type { IdInput } from './id-inputs.js'
import type { Output } from './outputs.js'
import { collectionOf, idsMissing, isWithin, type PathNode, scopeOf, sharedDepth } from './path-tree.js'
import type { Source } from './ranking.js'

const LIKELIHOOD = { essential: 0.76, optionalInCreate: 0.66, optional: 0.45 }
const EACH_MISSING_ID = 0.9

/** Offers what takes the id of an entity in the reply in its query or body. */
export function offerConsumers(source: Source, output: Output): void {
  const { node, map, ranking } = source
  const near = new Map<IdInput, number>()
  for (const noun of output.nouns) map.idInputs.find(noun, node, near)
  for (const input of near.keys()) {
    if (!isFor(input, output, map)) continue
    const weight = output.weight * likelihoodOf(source, input)
    ranking.offer(input.endpoint, weight, () => inputBindings(source, output, input))
  }
}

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

function likelihoodOf({ node, map }: Source, input: IdInput): number {
  const target = map.tree.of(input.endpoint)
  const creates = input.endpoint.method === 'POST' && !target.step.isId && !isLookUp(input.endpoint)
  const optional = creates ? 'optionalInCreate' : 'optional'
  const likelihood = LIKELIHOOD[input.isEssential ? 'essential' : optional]
  const isDelete = map.roleOf(input.endpoint).action === 'delete'
  return likelihood * (isDelete ? 0.85 : 1) * EACH_MISSING_ID ** idsMissing(node, target)
}
