import { type Endpoint, idNameOf, type Param, stepsOf } from '@x-cli/ir'
import { joinPointer, setOwn, withValueAt } from '@x-cli/util'
import { NO_FIELDS } from './entities.js'
import { locateForeignId, locateOwnId } from './id-fields.js'
import type { IdInput } from './id-inputs.js'
import type { Output } from './outputs.js'
import { collectionOf, isWithin, type PathNode } from './path-tree.js'
import type { Bindings, From, Source } from './ranking.js'

/** Where a reply holds the path arguments of an operation on an entity that it gives. */
export function bindPath(source: Source, output: Output, target: Endpoint): Bindings {
  const { resource, entity, isSure } = output
  const from: From = {}
  // An item of a list is never filled in, so there a likely field is worth naming.
  if (!resource || (!isSure && !entity.many)) return {}
  // What was added to `/issues/{n}/relates_to` is seen under the call's own `n`, whichever issue the reply shows.
  const { node, map } = source
  if (map.tree.of(target) === node && node !== resource.node && isWithin(node, resource.node)) return {}
  for (const at of resource.node.ids) {
    const param = stepsOf(target)[at.depth - 1]?.param
    const isInCall = isWithin(node, at)
    if (!param || (isInCall && !mayDiffer(source, output, at, param))) continue
    const pointers =
      at === resource.node ? ownId(source, output, at, param) : locateForeignId(entity, param, at.noun, map.schemas)
    if (pointers.length > 0) setOwn(from, param.arg, pointers)
    // Without the scope that it lies in, an id could be taken for another entity's.
    else if (!isInCall && !entity.many && at.depth <= collectionOf(resource.node).depth) return {}
  }
  return Object.keys(from).length > 0 ? { from } : {}
}

function ownId(
  { endpoint, node, map }: Source,
  { entity, idPointer, isMain }: Output,
  at: PathNode,
  param: Param,
): string[] {
  if (idPointer) return [idPointer]
  const collection = collectionOf(at)
  const pointers = locateOwnId(entity, param, collection.noun, map.schemas)
  // A reply that is described by its request's schema has an id all the same.
  const isCreated = isMain && endpoint.method === 'POST' && node === collection && !entity.recordType.fields.has('id')
  return pointers.length === 0 && isCreated
    ? locateOwnId({ ...entity, recordType: NO_FIELDS }, param, collection.noun, map.schemas)
    : pointers
}

/** Whether the reply may know an id better than the call did: after a fork, a rename, or a call by another key. */
function mayDiffer({ endpoint, node }: Source, { resource, entity }: Output, at: PathNode, param: Param): boolean {
  if (!resource || entity.many || entity.recordType.fields.size === 0) return false
  if (at.depth <= collectionOf(resource.node).depth) return false
  if (node !== resource.node) return endpoint.method === 'POST'
  if (endpoint.method !== 'GET') return at === node && ['', 'name', 'slug'].includes(idNameOf(param.name).key)
  const called = stepsOf(endpoint)[at.depth - 1]?.param?.name ?? ''
  return called !== param.name && /_or_|Or[A-Z]/.test(called)
}

/** Where a reply holds an id that a query or body takes. */
export function inputBindings({ map }: Source, { entity, isSure, idPointer }: Output, input: IdInput): Bindings {
  const { key } = idNameOf(input.param.name)
  // A URI says what it names, so it cannot be taken for another entity's.
  if (!input.path || (!entity.many && key !== 'uri' && !(isSure && input.isSure))) return {}
  const isSameKey = idPointer && idNameOf(idPointer.slice(idPointer.lastIndexOf('/') + 1)).key === key
  const pointers = idPointer
    ? isSameKey
      ? [idPointer]
      : []
    : locateOwnId(entity, input.param, input.noun, map.schemas)
  if (pointers.length === 0) return {}
  if (input.path.length <= 2) return { from: { [input.path.join('/')]: pointers } }
  const nested_from = { [joinPointer(input.path)]: pointers }
  // An id is filled in together with the `type` that says whose it is.
  if (!input.type || entity.many || !/^[\w-]+$/.test(input.type)) return { nested_from }
  return { nested_from, args: withValueAt({}, [...input.path.slice(0, -1), 'type'], input.type) as Bindings['args'] }
}
