// The call that takes one write back, worked out from the journal and from the record as it is now.

import {
  BODY_ARG,
  findRole,
  foldKey,
  type Ir,
  isMarked,
  MASKED,
  PER_REQUEST,
  type Role,
  type Schema,
  schemaAt,
  shapeOf,
  type Tool,
  toolById,
  UNCHECKED_ARG,
} from '@x-cli/ir'
import { isRecord, joinPointer, own, withValueAt } from '@x-cli/util'
import type { Fields, JournalWrite } from '../core/run.js'
import type { Arguments } from '../core/types.js'
import { type Address, buildArguments, findIdFieldName, findSibling } from './address.js'
import { compareValues, isEmpty, isTime, isUnchanged } from './compare.js'
import { isConcealed } from './conceal.js'
import { convertToInput, findSentFields, isBookkeeping, readField, type SentFields } from './fields.js'
import { keepFields } from './merge.js'
import { removeReadOnly } from './read-only.js'

/** As in JSON:API's `body.data.attributes`. */
const MAX_WRAPPERS = 3

/** Why a write is not undone. */
export class Skip extends Error {}

/** Someone else's change must also outlast the run's earlier writes to that record. */
export class ChangedSince extends Skip {
  constructor(names: string[]) {
    super(`Someone has changed ${names.join(', ')} since.`)
  }
}

/** The backend is busy or out of reach, so another try may succeed. */
export class Unavailable extends Skip {
  readonly waitMs: number

  constructor(message: string, waitMs = 0) {
    super(message)
    this.waitMs = waitMs
  }
}

export interface Inverse {
  role: Role
  arguments: Arguments
  /** The fields that it restores. Absent for a delete. */
  fields?: Fields
}

/** `isTouched` says that the run wrote again to the record or under it. */
export function invertCreate(
  ir: Ir,
  write: JournalWrite,
  address: Address,
  record: Fields,
  isTouched: boolean,
): Inverse {
  const role = findSibling(ir, address, 'delete')
  if (!role) throw new Skip('No operation deletes what it created.')
  const { left = {} } = write
  const changed = Object.keys(left).filter(
    (name) => Object.hasOwn(record, name) && !isConcealed(left[name]) && !isSameValue(left[name], record[name]),
  )
  // Those writes move the backend's own times for good: Jupyter's `created` is the time of a folder's last change.
  const isMoved = (name: string): boolean =>
    isTouched && isTime(left[name]) && isTime(record[name]) && !isWritable(ir, address.role, name)
  const theirs = changed.filter((name) => !isMoved(name))
  if (theirs.length > 0) throw new ChangedSince(theirs)
  const args = buildArguments(address, role)
  const takesList = role.id_arg && shapeOf(schemaAt(role.endpoint.input, role.id_arg, ir.schemas), ir.schemas).items
  return { role, arguments: takesList ? (withValueAt(args, role.id_arg ?? [], [address.id]) as Arguments) : args }
}

/** Whether any of the resource's operations may set the field, under any wrapper. */
function isWritable(ir: Ir, { resource }: Role, name: string): boolean {
  function takes(schema: Schema, depth: number): boolean {
    const fields = [...shapeOf(schema, ir.schemas).properties]
    const open = fields.filter(([, inner]) => !isMarked(inner, 'readOnly', ir.schemas))
    return open.some(([key, inner]) => foldKey(key) === foldKey(name) || (depth > 0 && takes(inner, depth - 1)))
  }
  return resource.operations.some(({ tool: id, action }) => {
    const tool = toolById(ir, id)
    if (tool?.effect !== 'write') return false
    const body = tool.input.properties[BODY_ARG]
    const isUndescribed = body && action !== 'run' && shapeOf(body, ir.schemas).properties.size === 0
    return isUndescribed || takes(tool.input, MAX_WRAPPERS)
  })
}

/** A nested record, such as a milestone, is the same while its id is. */
const isSameValue = (one: unknown, other: unknown): boolean => {
  const toIds = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(toIds) : isRecord(value) ? (value.id ?? value) : value
  return isUnchanged(toIds(one), toIds(other)) || (isEmpty(one) && isEmpty(other) && typeof one === 'object')
}

/** Nothing where the record has its old values already. */
export function invertUpdate(ir: Ir, write: JournalWrite, address: Address, record: Fields): Inverse | undefined {
  const { role } = address
  const sent = findSentFields(ir, role, address.arguments)
  if (!sent) throw new Skip('Its operation has changed since.')
  const { before = {}, after = {}, left = {}, lost = [] } = write
  const readNow = (name: string): unknown =>
    convertToInput(readField(record, name), schemaAt(sent.schema, [name], ir.schemas), ir)
  const isAsLeft = (name: string): boolean => {
    if (left[name] !== undefined) return isUnchanged(left[name], readNow(name))
    return lost.includes(name) ? isEmpty(readNow(name)) : compareValues(after[name], readNow(name) ?? null) === true
  }
  const names = Object.keys(before).filter((name) => before[name] !== MASKED && !isBookkeeping(name))
  const pending = names.filter((name) => !isUnchanged(before[name], readNow(name)))
  // A field may have its old value because the write or an earlier undo is in doubt, or because someone put it back.
  const mayBeOld = (name: string): boolean => left[name] === undefined || write.undo !== undefined
  const changed = names.filter((name) => !isAsLeft(name) && (pending.includes(name) || !mayBeOld(name)))
  if (changed.length > 0) throw new ChangedSince(changed)
  if (pending.length === 0) return undefined
  const old = Object.fromEntries(pending.map((name) => [name, before[name]]))
  const fields = removeReadOnly(old, sent.schema, sent.fields, ir)
  const args = Object.entries(address.arguments).filter(
    ([arg]) => !role.endpoint.params.some((param) => param.arg === arg && PER_REQUEST.test(param.name)),
  )
  const restoring = withValueAt(Object.fromEntries(args), sent.keys, buildBody(ir, role, sent, record, fields))
  const placed = role.id_arg ? withValueAt(restoring, role.id_arg, address.id) : restoring
  // The old values are the backend's own, though its document may not allow them, as with an undocumented null.
  return { role, fields, arguments: { ...(placed as Arguments), [UNCHECKED_ARG]: true } }
}

function buildBody(ir: Ir, role: Role, sent: SentFields, record: Fields, fields: Fields): unknown {
  if (sent.isPatchList)
    return Object.entries(fields).map(([name, value]) => ({ op: 'add', path: joinPointer([name]), value }))
  if (role.action === 'replace') return keepFields(ir, role, sent, record, (kept) => ({ ...kept, ...fields }))
  // A POST may replace the record as a PUT does, so it repeats all that the write sent.
  const isRepeated = (name: string): boolean => role.endpoint.method !== 'PATCH' || isBookkeeping(name)
  const { required } = shapeOf(sent.schema, ir.schemas)
  const kept = [...required, ...Object.keys(sent.fields).filter(isRepeated)]
    .map((name) => [name, convertToInput(readField(record, name), schemaAt(sent.schema, [name], ir.schemas), ir)])
    .filter(([, value]) => value != null && !isConcealed(value))
  const isMergePatch = /merge-patch/.test(role.endpoint.request_body?.content_type ?? '')
  const restored = Object.entries(fields).map(([name, old]) => [
    name,
    isMergePatch ? clearAdded(old, record[name]) : (old ?? findEmptyValue(ir, sent, name, record)),
  ])
  return { ...removeReadOnly(Object.fromEntries(kept), sent.schema, sent.fields, ir), ...Object.fromEntries(restored) }
}

/** Gitea takes a milestone by its id, ignores null there, and removes it on 0. */
function findEmptyValue(ir: Ir, sent: SentFields, name: string, record: Fields): 0 | null {
  const { types } = shapeOf(schemaAt(sent.schema, [name], ir.schemas), ir.schemas)
  return isRecord(record[name]) && types.size === 1 && types.has('integer') ? 0 : null
}

/** JSON Merge Patch (RFC 7396) keeps a nested field unless it is given as null. */
function clearAdded(old: unknown, now: unknown): unknown {
  if (!isRecord(old) || !isRecord(now)) return old
  const names = Object.keys({ ...now, ...old })
  return Object.fromEntries(names.map((name) => [name, clearAdded(own(old, name) ?? null, own(now, name))]))
}

/** The arguments of the tool that the rule `undo` names: the write's own of the same name, or else its record's fields. */
export function buildRuleArguments(ir: Ir, write: JournalWrite, tool: Tool, inverse: Tool): Arguments {
  const record = write.before && write.effect === 'delete' ? write.before : (write.left ?? {})
  const [role, inverseRole] = [findRole(ir, tool), findRole(ir, inverse)]
  const { properties, required = [] } = inverse.input
  const args: Arguments = {}
  for (const name of Object.keys(properties).filter((each) => each !== BODY_ARG && !PER_REQUEST.test(each))) {
    const isId = role && inverseRole?.id_arg?.[0] === name && inverseRole.resource === role.resource
    const fromRecord = readField(record, name) ?? (isId ? record[findIdFieldName(role)] : undefined)
    const value = own(write.arguments, name) ?? (required.includes(name) ? fromRecord : undefined)
    if (value !== undefined) args[name] = value
  }
  if (!properties[BODY_ARG]) return args
  const given = write.arguments[BODY_ARG]
  const fields = shapeOf(properties[BODY_ARG], ir.schemas).properties
  if (fields.size === 0) return { ...args, [BODY_ARG]: given ?? write.before }
  const source = { ...write.arguments, ...(write.effect === 'delete' && record), ...(isRecord(given) && given) }
  const entries = [...fields].map(([name, schema]) => [name, convertToInput(readField(source, name), schema, ir)])
  const body = Object.fromEntries(entries.filter(([, value]) => value != null))
  return { ...args, [BODY_ARG]: removeReadOnly(body, properties[BODY_ARG], {}, ir) }
}
