// Infers what can follow a call: what is done with the records in its reply, what takes their ids, and what lies around
// its path. `/rooms.create`, `/rooms/create` and `/CreateRoom` are all read as a method of the group "rooms". A
// workflow is offered wherever its first step is one of the best next calls.
//
// A wrong id is worse than none, so an argument is filled in only on this evidence:
// - The two paths share placeholders: the call's own values, or the reply's after a rename or a fork.
// - `{id}`, `{pk}` and `{petId}` take the record's `id` or `pet_id`. `{index}` and `{issue_number}` take its `number`,
//   never its `id`. `{team_slug}`, `{username}` and `{repo}` take its `slug`, `login` or `name`, as the name implies.
// - The record lies where the resource model says.
// - A record within the record, or a field such as `owner_id`, serves the inner record's operations only.
// - An id deeper in a body (`parent.id`, `item: {type, id}`) needs a name, `type` or description that says whose it is.
// - After a create with no reply schema: a field of a fitting name, or the end of a 201's `Location`.
// Nothing is filled in from a list, even of one item; into a field such as `customer`, which may want an id or a name;
// or with a value that cannot have the argument's type.
import { type Endpoint, type Ir, isLookUp, type Relation } from '@x-cli/ir'
import { cached } from '@x-cli/util'
import type { Action } from './actions.js'
import { mapApi } from './api-map.js'
import { bindPath } from './bindings.js'
import { inferByType } from './by-type.js'
import { offerConsumers } from './consumers.js'
import { findersIn } from './finders.js'
import { offerAfterRemoval, offerNeighbours } from './neighbours.js'
import { type Output, outputsOf } from './outputs.js'
import { type Bindings, Ranking, type Source } from './ranking.js'

/** What may follow each operation, from the paths and from the ids that replies give and operations need. */
export function inferRelations(ir: Ir): (endpoint: Endpoint) => Relation[] {
  if (Object.values(ir.endpoints)[0]?.protocol) return (endpoint) => inferByType(ir, endpoint)
  const map = mapApi(ir)
  const outputsAt = cached((endpoint: Endpoint) => outputsOf(endpoint, map))
  const findersOf = findersIn(map, outputsAt)
  return (endpoint) => {
    const [node, ranking] = [map.tree.of(endpoint), new Ranking()]
    const source = { endpoint, node, map, ranking }
    for (const output of outputsAt(endpoint)) {
      offerActions(source, output)
      offerConsumers(source, output)
    }
    if (endpoint.method === 'DELETE' && node.step.isId) offerAfterRemoval(source)
    else offerNeighbours(source)
    ranking.drop(endpoint)
    return withFinders(ranking.relations(), findersOf(endpoint))
  }
}

/** What can be done with an entity in the reply. */
function offerActions(source: Source, output: Output): void {
  const { endpoint, node, map, ranking } = source
  if (!output.resource) return
  const isNew = endpoint.method === 'POST' && !isLookUp(endpoint) && !output.entity.many
  const bind = (target: Endpoint): Bindings => bindPath(source, output, target)
  for (const action of map.actionsAt(output.resource.node)) {
    const weight = output.weight * action.weight * likelihoodOf(action, output, isNew, node === output.resource.node)
    if (weight > 0) ranking.offer(action.endpoint, weight, bind)
  }
}

function likelihoodOf(
  { endpoint: { method }, isOwn }: Action,
  { isMain, entity, isSure }: Output,
  isNew: boolean,
  isItself: boolean,
): number {
  if (!isMain) return method !== 'GET' ? 0 : (isOwn ? 1 : 0.85) * (isNew ? 0.85 : 1)
  // What has just been made has no parts yet to read.
  if (method === 'GET') return isNew && !isOwn ? 0.82 : 1
  if (!entity.many && (isSure || isItself)) return 1
  return method === 'DELETE' ? 0.72 : isOwn ? 0.8 : 0.96
}

function withFinders(relations: Relation[], finders: Endpoint[]): Relation[] {
  for (const { id } of finders) {
    const listed = relations.find((relation) => relation.id === id)
    if (listed) listed.finder = 'also'
    else relations.push({ id, finder: 'only' })
  }
  return relations
}
