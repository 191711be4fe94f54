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
import { cached, type Endpoint, type Ir, isEntry, isLookUp, isTextSearch, type Relation } from '@x-cli/ir'
import type { Action } from './actions.js'
import { mapApi } from './api-map.js'
import { bindPath } from './bindings.js'
import { offerConsumers } from './consumers.js'
import { findersIn } from './finders.js'
import { offerAfterRemoval, offerNeighbours } from './neighbours.js'
import { type Output, outputsOf } from './outputs.js'
import { idsMissing } from './path-tree.js'
import { type Bindings, Ranking, type Source } from './ranking.js'

const LIKELY = 0.55
const ELSEWHERE = 0.6
const SEARCH_AGAIN = 0.5

/** What may follow each operation, from the paths and from the ids that replies give and operations need. */
export function inferRelations(ir: Ir): (endpoint: Endpoint) => Relation[] {
  const map = mapApi(ir)
  const outputsAt = cached((endpoint: Endpoint) => outputsOf(endpoint, map))
  const findersOf = findersIn(map, outputsAt)
  return (endpoint) => {
    const [node, ranking] = [map.tree.of(endpoint), new Ranking()]
    const source = { endpoint, node, map, ranking }
    for (const output of outputsAt(endpoint)) {
      offerActions(source, output)
      offerConsumers(source, output)
      offerReferrers(source, output)
    }
    if (endpoint.method === 'DELETE' && node.step.isId) offerAfterRemoval(source)
    else offerNeighbours(source)
    offerWaysToMissingIds(source, findersOf)
    ranking.drop(endpoint)
    if (isTextSearch(endpoint) && isEntry(endpoint)) ranking.offer(endpoint, SEARCH_AGAIN)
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
    // Of several lists in one reply, none needs its items read again if it has them whole.
    const isInHand =
      action.isOwn && output.entity.many && output.weight < 1 && output.entity.recordType === output.resource.recordType
    const weight =
      (isInHand ? 0.65 : 1) *
      output.weight *
      action.weight *
      likelihoodOf(action, output, isNew, node === output.resource.node)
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

/** What takes the id of an entity in the reply in a path elsewhere. */
function offerReferrers(source: Source, output: Output): void {
  const { map, ranking } = source
  for (const resource of output.resource && output.isMain ? map.resources.referrersOf(output.resource) : []) {
    for (const target of resource.node.endpoints.filter(({ method }) => method !== 'DELETE')) {
      ranking.offer(target, output.weight * ELSEWHERE, () => bindPath(source, { ...output, resource }, target))
    }
  }
}

/** Where a likely next step takes another id as well, what finds that id is a likely step too. */
function offerWaysToMissingIds({ node, map, ranking }: Source, findersOf: (endpoint: Endpoint) => Endpoint[]): void {
  for (const { tool, weight } of ranking.above(LIKELY)) {
    if (isLookUp(tool) || !map.idInputsOf(tool).some(({ isEssential }) => isEssential)) continue
    const finder = findersOf(tool).find((each) => idsMissing(node, map.tree.of(each)) === 0)
    if (finder) ranking.offer(finder, weight * 0.8)
  }
}

function withFinders(relations: Relation[], finders: Endpoint[]): Relation[] {
  for (const { id } of finders) {
    const listed = relations.find((relation) => relation.id === id)
    if (listed) listed.finder = 'also'
    else relations.push({ id, finder: 'only' })
  }
  return relations
}
