// Which next steps a caller can take after a reply: by `availableWhen`, and among the backend's own relates.

import {
  type Availability,
  type Endpoint,
  findRole,
  findTool,
  type Ir,
  parsePointer,
  type Relate,
  type Relation,
  type Role,
  type Tool,
  toolById,
} from '@x-cli/ir'
import { isRecord, memoize, own, percentDecode, valueAt } from '@x-cli/util'
import { findAddress, findIdFieldName } from '../changes/address.js'
import { findRecordIn, flattenRecord, hasSameFields, readReplyType } from '../changes/fields.js'
import type { Fields } from '../core/run.js'
import type { Arguments, Outcome } from '../core/types.js'
import { judgeRecord } from '../discovery/availability.js'
import { repliedArgs } from '../discovery/known-args.js'
import { readPage } from '../discovery/paging/page.js'
import { unwrapForPath } from '../discovery/reply-values.js'
import { listValuesAt } from '../pipeline/rules/restrict.js'
import type { Allowed } from '../pipeline/stage.js'
import { toolsAt } from '../routing/router.js'

/** A call with its reply. */
export interface Answered {
  tool: Tool
  outcome: Outcome
}

interface Offer {
  target: Tool
  args: Arguments
  relation?: Relation
}

/** An action on one record needs the reply to show that it is available. One on any row of a list needs a row that may do. */
export const isAvailable = (ir: Ir, answered: Answered, offer: Offer): boolean =>
  offer.target.rules?.available_when?.every((rule) => {
    const { isPicked, verdicts } = judgeReply(ir, answered, offer, rule)
    return isPicked ? verdicts.includes(true) : verdicts.length === 0 || verdicts.some((verdict) => verdict !== false)
  }) ?? true

/** For a relate that the backend wrote itself, which may have any form. The backend knows its records best. */
export function canFollow(ir: Ir, answered: Answered, relate: Relate | null, allowed: Allowed): boolean {
  const offer = readOffer(ir, relate)
  if (!offer || !allowed(offer.target)) return false
  const isRuledOut = (rule: Availability): boolean => {
    const { verdicts } = judgeReply(ir, answered, offer, rule)
    return verdicts.length > 0 && verdicts.every((verdict) => verdict === false)
  }
  return !offer.target.rules?.available_when?.some(isRuledOut)
}

/** Nothing where no tool of the skill makes that request. */
function readOffer(ir: Ir, relate: Relate | null): Offer | undefined {
  if (!isRecord(relate)) return undefined
  const args: Arguments = isRecord(relate.args) ? { ...relate.args } : {}
  if (typeof relate.path !== 'string') {
    const target = findTool(ir, String(relate.id))
    return target && { target, args }
  }
  const match = toolsAt(withEveryRoute(ir), relate.path).get(String(relate.method ?? 'GET').toUpperCase())
  if (!match || match.tool.rules?.workflow_only) return undefined
  for (const { name, arg } of findRole(ir, match.tool)?.endpoint.params ?? []) {
    const value = percentDecode(own(match.values, name) ?? '')
    if (/^[^{:]/.test(value)) args[arg] = value
  }
  return { target: match.tool, args }
}

/** Or a route that only workflows may call would be taken for another's path value. */
const withEveryRoute = memoize(
  (ir: Ir): Ir => (ir.workflow_only ? { ...ir, endpoints: { ...ir.endpoints, ...ir.workflow_only } } : ir),
)

/** The verdict on each record in the reply that the offer may be about. `isPicked`: its arguments say which one. */
function judgeReply(
  ir: Ir,
  answered: Answered,
  { args, relation }: Offer,
  rule: Availability,
): { isPicked: boolean; verdicts: (boolean | undefined)[] } {
  const read = findRole(ir, toolById(ir, rule.read) as Endpoint)
  const idPath = rule.args.find(({ to }) => to.join() === read.id_arg?.join())?.from
  const [id] = idPath ? [valueAt(args, idPath)].flat() : []
  const idField = findIdFieldName(read)
  const records = [
    ...listOwnRecords(ir, answered, read, id !== undefined),
    ...(relation && idPath ? listNestedRecords(answered.outcome.body, relation, idPath, idField) : []),
  ]
  const meant = records.filter((record) => id === undefined || String(own(record, idField)) === String(id))
  return { isPicked: id !== undefined, verdicts: meant.map((record) => judgeRecord(rule.condition, record)) }
}

/** The record or the rows that the reply consists of, where they are of the kind that `read` gives. */
function listOwnRecords(ir: Ir, { tool, outcome }: Answered, read: Role, hasId: boolean): Fields[] {
  const role = findRole(ir, tool)
  if (!role) return hasId && isRecord(outcome.body) ? [outcome.body] : []
  const isSameResource = role.resource === read.resource
  // An action's reply is often not described, and then its id shows what it is.
  const isSameKind = isSameResource || hasSameFields(readReplyType(ir, role), readReplyType(ir, read))
  if (!isSameKind && !(hasId && role.action === 'run')) return []
  if (role.action === 'list')
    return (readPage(ir, role.endpoint, outcome.arguments, outcome).list?.items ?? [])
      .filter(isRecord)
      .map(flattenRecord)
  const record = findRecordIn(ir, role, outcome.body)
  const id = isSameResource ? findAddress(role, outcome.arguments)?.id : undefined
  return record ? [{ [findIdFieldName(read)]: id, ...record }] : []
}

/** The objects whose own id the relation takes, such as `ticket` for `/ticket/id`. */
function listNestedRecords(body: unknown, relation: Relation, idPath: string[], idField: string): Fields[] {
  const inferred = repliedArgs(relation).flatMap(([path, places]) => (path.join() === idPath.join() ? places : []))
  const authored = /^\$response\.body#(\/.*)$/.exec(String(valueAt(relation.args, idPath)))?.[1] ?? []
  const paths = inferred.concat(authored).flatMap((place) => (place.startsWith('/') ? [parsePointer(place)] : []))
  return paths
    .filter((path) => path.at(-1) === idField)
    .flatMap((path) => listValuesAt(unwrapForPath(path, body), path.slice(0, -1)))
    .filter(isRecord)
    .map(flattenRecord)
}
