// What a write will change, and whether that can be undone.

import {
  type FixedArgument,
  findRole,
  foldKey,
  type Ir,
  isMarked,
  MASKED,
  type Role,
  schemaAt,
  shapeOf,
  shortNameOf,
  type Tool,
  toolById,
} from '@x-cli/ir'
import { isEqual, mapValues } from '@x-cli/util'
import { readOwnArguments } from '../core/own-arguments.js'
import type { Change, Fields, Run } from '../core/run.js'
import type { Arguments, CallContext } from '../core/types.js'
import { type Address, findAddress, findIdFieldName, findSibling, formatAddress, isScalar } from './address.js'
import { isEmpty } from './compare.js'
import { concealRecord, concealValues, isConcealed } from './conceal.js'
import type { SentFields } from './fields.js'
import { convertToInput, findLabel, findSentFields, isBookkeeping, readField, readResourceType } from './fields.js'
import { keepsMarkers } from './markers.js'
import { removeReadOnly } from './read-only.js'
import { type Found, findRecord } from './records.js'
import { listHidden, removeHidden } from './unseen.js'

export interface WriteCall {
  tool: Tool
  arguments: Arguments
  /** The arguments without those that a rule fixes, once these have been added. */
  ownArguments?: Arguments
  fixed?: FixedArgument[]
  context: CallContext
}

export interface DescribeOptions {
  /** The records as earlier writes that were held would leave them, by address. This write is added. */
  held?: Map<string, Found>
  /** The record is one that a held write would create, so it is not read. */
  isStandIn?: boolean
  /** Where the document tells of an ETag, the record is read for it, though a listing has shown it. */
  wantsEtag?: boolean
}

/** A change, with what the journal needs besides. */
export interface Inspection {
  change: Change
  address?: Address
  /** A read showed that the record did not exist. */
  wasAbsent?: true
}

type Details = Omit<Change, 'tool' | 'effect' | 'arguments'>

/** `given` has the same fields as the caller gave them, where `fields` has a marker for each new secret too. */
type Sent = SentFields & { given: Fields | undefined }

const cannot = (reason: string): Details => ({ undoable: false, reason })

export async function describeChange(call: WriteCall, run: Run, options?: DescribeOptions): Promise<Change> {
  const { change, address } = await inspectWrite(call, run, options)
  const named = call.tool.rules?.undo
  const removes = address?.role.action === 'create' ? findSibling(run.ir, { ...address, id: '' }, 'delete') : undefined
  const inverse = named ? toolById(run.ir, named) : removes?.endpoint
  const isBarred = change.undoable && inverse && !run.allowedFor(call.context)(inverse)
  return isBarred ? { ...change, ...cannot('This caller has no tool that takes it back.') } : change
}

export async function inspectWrite(call: WriteCall, run: Run, options: DescribeOptions = {}): Promise<Inspection> {
  const { ir } = run
  // A call's own tool may have gained its fixed parameters.
  const tool = toolById(ir, call.tool.id) ?? call.tool
  const args = readOwnArguments(call)
  const role = findRole(ir, tool)
  const address = role && findAddress(role, args)
  const shown = concealValues(ir, tool, args)
  const sent = role && findSentFields(ir, role, shown)
  const given = role && findSentFields(ir, role, args)?.fields
  const found = address ? await findBefore(run, address, sent, call.context, options) : {}
  const record = role && found.record && concealRecord(ir, role.endpoint, found.record, call.fixed)
  const details = address
    ? describeAction(run, address, sent && { ...sent, given }, { ...found, record })
    : cannot(NO_INVERSE)
  const change: Change = { tool: shortNameOf(ir, tool), effect: tool.effect, arguments: shown, ...details }
  if (sent && tool.effect !== 'delete') change.after ??= sent.fields
  const label = findLabel(record ?? sent?.fields ?? {})
  if (label && !isConcealed(label)) change.label = label
  if (role && isUsableEtag(role, found.etag)) change.etag = found.etag
  if (tool.rules?.undo) {
    const isBlind = isConcealed(shown) || (tool.effect === 'delete' && isConcealed(record))
    Object.assign(
      change,
      isBlind ? cannot('It has masked values, which are not kept.') : { undoable: true, reason: undefined },
    )
  } else if (isConcealed({ ...shown, body: undefined }) || isConcealed(role && findAddress(role, shown)?.id))
    Object.assign(change, cannot('A masked value picks its record, and is not kept.'))
  if (address && options.held && address.role.action !== 'create') {
    const after =
      role?.action === 'delete' ? { isAbsent: true as const } : { record: record && { ...record, ...change.after } }
    options.held.set(formatAddress(address), after)
  }
  return { change, address, wasAbsent: found.isAbsent }
}

/** If-Match compares strongly (RFC 9110, 13.1.1), so a weak ETag fails it, unless the API asks for one as OData does. */
export const isUsableEtag = (role: Role, etag: string | undefined): etag is string =>
  etag !== undefined && (!etag.startsWith('W/') || findIfMatch(role) !== undefined)

export const findIfMatch = ({ endpoint }: Role): string | undefined =>
  endpoint.params.find(({ name, location }) => location === 'header' && name.toLowerCase() === 'if-match')?.arg

async function findBefore(
  run: Run,
  address: Address,
  sent: SentFields | undefined,
  context: CallContext,
  { held, isStandIn, wantsEtag }: DescribeOptions,
): Promise<Found> {
  const { role } = address
  if (role.action !== 'change' && role.action !== 'replace' && role.action !== 'delete') return {}
  // Nothing can be said of what a file or a text replaces, so the old one is not downloaded.
  if (!sent && role.action !== 'delete' && (role.action === 'change' || role.endpoint.request_body)) return {}
  const earlier = held?.get(formatAddress(address))
  if (earlier || isStandIn) return earlier ?? {}
  const read = wantsEtag ? findSibling(run.ir, address, 'read') : undefined
  const hasEtag =
    read && (findIfMatch(role) ?? read.endpoint.responses.some(({ headers }) => headers?.includes('etag')))
  const isWhole = role.action === 'replace' || Boolean(role.endpoint.rules?.undo)
  return findRecord(
    run,
    address,
    { fields: Object.keys(sent?.fields ?? {}), isWhole, wantsEtag: Boolean(hasEtag) },
    context,
  )
}

const NO_INVERSE = 'No rule `undo` names its inverse.'

function describeAction(run: Run, address: Address, sent: Sent | undefined, found: Found): Details {
  const { action, endpoint } = address.role
  if (action === 'delete' || endpoint.effect === 'delete')
    return { ...(found.record && { before: found.record }), ...cannot(`It deletes. ${NO_INVERSE}`) }
  if (action === 'create' || (action === 'replace' && found.isAbsent)) return describeCreate(run, address)
  if (action !== 'change' && action !== 'replace') return cannot(NO_INVERSE)
  if (!sent) return cannot(NO_INVERSE)
  if (!found.record) return cannot('Its record could not be read first.')
  return describeUpdate(run.ir, address.role, sent, found.record)
}

function describeCreate({ ir, listed }: Run, address: Address): Details {
  const { endpoint, action } = address.role
  const record = action === 'create' ? { ...address, id: '' } : address
  const remove = findSibling(ir, record, 'delete')
  if (!remove) return cannot('No operation deletes what it creates.')
  if (!findSibling(ir, record, 'read') && !findSibling(ir, record, 'list'))
    return cannot('No operation reads what it creates.')
  // Documents of REST APIs often say 200 where the backend answers 201. RPC-style APIs answer 200 to everything.
  const mayProve = remove.endpoint.method === 'DELETE' || endpoint.responses.some(({ status }) => status === 201)
  return mayProve || listed.has(formatAddress(address))
    ? { undoable: true }
    : cannot('Its reply may not show whether the record is new.')
}

function describeUpdate(ir: Ir, role: Role, sent: Sent, whole: Fields): Details {
  // The pipeline carries hidden values over, as it does masked ones.
  const record = removeHidden(whole, listHidden(ir, role, sent.keys)) as Fields
  const [before, after]: [Fields, Fields] = [{}, {}]
  const unknown: string[] = []
  const documented = readResourceType(ir, role)?.fields
  for (const [name, value] of Object.entries(sent.fields)) {
    const schema = schemaAt(sent.schema, [name], ir.schemas)
    const isId = role.id_arg?.join() === [...sent.keys, name].join()
    if (
      value === undefined ||
      isId ||
      (isBookkeeping(name) && role.action === 'replace' && isEqual(value, record[name]))
    )
      continue
    const old = convertToInput(readField(record, name), schema, ir)
    const isCarried = isEqual(value, sent.given?.[name]) && keepsMarkers(old, value)
    const isSecret = !isCarried && (isConcealed(old) || isConcealed(value))
    if (!isSecret && isEqual(removeReadOnly(old, schema, value, ir, true), value)) continue
    const field = documented?.get(foldKey(name))
    // Many backends leave out a field that has no value. Where fields are selected, a missing one was not asked for.
    const isUnset =
      old === undefined &&
      field !== undefined &&
      !role.endpoint.selected_by &&
      !isMarked(field.schema, 'writeOnly', ir.schemas)
    if (isSecret || (old === undefined && !isUnset)) unknown.push(name)
    if (isSecret || old !== undefined || isUnset) before[name] = isSecret ? MASKED : (old ?? null)
    after[name] = isSecret ? MASKED : value
  }
  const lost = role.action === 'replace' ? findLostFields(ir, role, sent, record) : {}
  const names = Object.keys(lost)
  unknown.push(...names.filter((name) => isConcealed(lost[name])))
  for (const name of unknown) if (name in lost) lost[name] = MASKED
  return {
    before: { ...before, ...lost },
    after: { ...after, ...mapValues(lost, () => null) },
    ...(names.length > 0 && { lost: names }),
    ...(unknown.length > 0
      ? cannot(`The old value of ${unknown.join(', ')} is masked or cannot be read.`)
      : { undoable: true }),
  }
}

/** The fields that a PUT could set and leaves out, where the record has a value. */
function findLostFields(ir: Ir, role: Role, sent: SentFields, record: Fields): Fields {
  const { properties } = shapeOf(sent.schema, ir.schemas)
  const names = properties.size > 0 ? [...properties.keys()] : Object.keys(record)
  const lost = names.flatMap((name) => {
    const schema = properties.get(name) ?? {}
    const value = readField(record, name)
    const isKept =
      (typeof value === 'string' && value.includes(MASKED)) ||
      name === findIdFieldName(role) ||
      isBookkeeping(name) ||
      isMarked(schema, 'readOnly', ir.schemas)
    const hasValue = isScalar(value) ? value !== '' : !isEmpty(value)
    return isKept || !hasValue || sent.fields[name] !== undefined ? [] : [[name, convertToInput(value, schema, ir)]]
  })
  return Object.fromEntries(lost)
}
