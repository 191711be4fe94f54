// What a write's reply shows: its record, the fields that did not take, and whether the record is new.

import { ABOUT_THE_REPLY, foldKey, type Ir, isMarked, type NotApplied, resolve, schemaAt, shortNameOf } from '@x-cli/ir'
import { isEqual, isRecord, own, percentDecode, valueAt } from '@x-cli/util'
import type { Fields, Run } from '../core/run.js'
import type { CallContext, Invoker, Outcome } from '../core/types.js'
import {
  type Address,
  buildArguments,
  findIdFieldName,
  findSibling,
  formatAddress,
  isScalar,
  readId,
} from './address.js'
import { compareValues, isEmpty } from './compare.js'
import { concealValues, isConcealed } from './conceal.js'
import {
  findRecordIn,
  findSentFields,
  hasSameFields,
  isBookkeeping,
  readField,
  readReplyType,
  readResourceType,
  unwrapReply,
} from './fields.js'
import { interpretRead, invokeAside } from './records.js'

/** The record in a write's reply, given evidence that it is the one written, and no parent, job or acknowledgement. */
export function findWrittenRecord(ir: Ir, address: Address, outcome: Outcome): Fields | undefined {
  const { role } = address
  const record = outcome.status === 202 || outcome.isFile ? undefined : findRecordIn(ir, role, outcome.body)
  if (!record) return undefined
  const sent = findSentFields(ir, role, address.arguments)?.fields ?? {}
  const idField = findIdFieldName(role)
  const id = readId(role, record)
  const isOwnId = [address.id, sent[idField]].some((each) => each !== undefined && compareValues(each, id))
  if (address.id !== undefined && id !== undefined && !isOwnId) return undefined
  const isAboutReply = (name: string): boolean => name === idField || ABOUT_THE_REPLY.test(foldKey(name))
  const type = readResourceType(ir, role)
  const isDocumented = type !== undefined && hasSameFields(type, readReplyType(ir, role))
  const showsSent = Object.entries(sent).some(
    ([name, value]) => name !== idField && !isEmpty(value) && compareValues(value, readField(record, name)),
  )
  if (showsSent) return record
  // An acknowledgement such as `{id, status: "updated"}` has only fields that could be about the reply.
  if (Object.keys(record).every(isAboutReply))
    return isDocumented && Object.keys(record).length === type.fields.size ? record : undefined
  return isOwnId || (isDocumented && !isParent(address, record)) ? record : undefined
}

const isParent = ({ role, arguments: args }: Address, record: Fields): boolean =>
  role.endpoint.params.some(({ location, arg }) => location === 'path' && String(args[arg]) === String(record.id))

/** Each field that the reply's record shows with another value than was sent. */
export function findNotApplied(ir: Ir, address: Address, outcome: Outcome): NotApplied[] {
  const { role } = address
  const isCreate = role.action === 'create'
  if (!isCreate && role.action !== 'change' && role.action !== 'replace') return []
  const sent = findSentFields(ir, role, address.arguments)
  const record = sent && findWrittenRecord(ir, address, outcome)
  if (!sent || !record) return []
  const found: NotApplied[] = []
  // The owner's middleware may have sent something else.
  const final = findSentFields(ir, role, outcome.arguments)?.fields ?? {}
  const visit = (path: string[], value: unknown, got: unknown): void => {
    const name = path.at(-1) as string
    if (compareValues(value, got, isCreate) !== false || isBookkeeping(name) || (isCreate && isEmpty(value))) return
    const schema = schemaAt(sent.schema, path, ir.schemas)
    if (isMarked(schema, 'readOnly', ir.schemas) || isMarked(schema, 'writeOnly', ir.schemas)) return
    if (/^(password|binary|byte)$/.test(resolve(schema, ir.schemas).format ?? '')) return
    if (isRecord(value) && isRecord(got) && !isScalar(value)) {
      for (const [key, inner] of Object.entries(value)) visit([...path, key], inner, own(got, key))
      return
    }
    const [shownSent, shownGot] = [sent.fields, record].map((all) => concealValues(ir, role.endpoint, all))
    const pick = (all: Fields = {}): unknown =>
      path.reduce<unknown>((at, key) => (isRecord(at) ? readField(at, key) : at), all)
    if (isConcealed([pick(shownSent), pick(shownGot)])) return
    found.push({ tool: shortNameOf(ir, role.endpoint), field: path.join('.'), sent: value, got })
  }
  for (const [name, value] of Object.entries(sent.fields))
    if (isEqual(value, own(final, name))) visit([name], value, readField(record, name))
  return found
}

/** A reply may give null for a large field that it only leaves out, as Jupyter does with a file's content. */
export async function checkNulls(
  invoker: Invoker & { ir: Ir },
  address: Address,
  found: NotApplied[],
  context: CallContext,
): Promise<NotApplied[]> {
  const { ir } = invoker
  const read =
    address.role.action !== 'create' && found.some(({ got }) => got === null) && findSibling(ir, address, 'read')
  if (!read) return found
  const outcome = await invokeAside({ invoker }, read.endpoint, buildArguments(address, read), context).catch(
    () => undefined,
  )
  const record = outcome && interpretRead(ir, read, outcome).record
  return found.filter(({ field, sent, got }) => got !== null || !compareValues(sent, valueAt(record, field.split('.'))))
}

export const readRepliedId = (ir: Ir, address: Address, outcome: Outcome): unknown =>
  readId(address.role, findWrittenRecord(ir, address, outcome)) ?? findBareId(ir, address, outcome)

/** The id of the record that a create made, given evidence that it is new: Prefect answers 200 with an existing one. */
export function findCreatedId(run: Run, address: Address, outcome: Outcome): unknown {
  const id = readRepliedId(run.ir, address, outcome)
  if (id === undefined) return undefined
  const listed = run.listed.get(formatAddress(address))
  if (listed?.has(String(id)) || run.seen.has(formatAddress({ ...address, id }))) return undefined
  listed?.add(String(id))
  return outcome.status === 201 || listed ? id : undefined
}

/** From a reply that holds little more than the id, or from its Location. */
function findBareId(ir: Ir, address: Address, { body, headers, status }: Outcome): unknown {
  const { role } = address
  const collection = role.resource.path.split('/').at(-1)
  const [step, last] =
    headers.location
      ?.replace(/\/?([?#].*)?$/, '')
      .split('/')
      .slice(-2) ?? []
  if (status === 202) return undefined
  if (last && step === collection) return percentDecode(last)
  const inner = unwrapReply(ir, role, body)
  if (isScalar(inner)) return typeof inner !== 'boolean' && /^[\w-]*\d[\w-]*$/.test(String(inner)) ? inner : undefined
  if (!isRecord(inner) || isParent(address, inner)) return undefined
  const isBare = Object.keys(inner).every(
    (name) => name === findIdFieldName(role) || ABOUT_THE_REPLY.test(foldKey(name)),
  )
  return isBare ? readId(role, inner) : undefined
}
