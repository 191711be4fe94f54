// How a write left its record, so that an undo can tell whether someone has changed it since.

import { type Role, schemaAt, shapeOf } from '@x-cli/ir'
import type { Fields, JournalWrite, Run } from '../core/run.js'
import type { CallContext, Outcome } from '../core/types.js'
import { type Address, findIdFieldName, isScalar, readId } from './address.js'
import { compareValues, isEmpty } from './compare.js'
import { concealRecord, isConcealed } from './conceal.js'
import type { Inspection, WriteCall } from './describe.js'
import { convertToInput, findRecordIn, findSentFields, isBookkeeping, readField } from './fields.js'
import { findRecord } from './records.js'
import { findCreatedId, findWrittenRecord } from './verify.js'

type Aftermath = Pick<JournalWrite, 'left' | 'record_id' | 'created'>

/** These change by themselves, as the size of a Gitea repository and the estimates of a Prefect run do. */
const DRIFTING = /size|estimated|elapsed|duration|views|^last/i

export async function describeAftermath(
  run: Run,
  { address, change, wasAbsent }: Inspection,
  outcome: Outcome,
  { context, fixed }: WriteCall,
): Promise<Aftermath> {
  if (!address) return {}
  const { ir } = run
  const { role } = address
  const show = (record: Fields | undefined): Fields | undefined =>
    record && concealRecord(ir, role.endpoint, record, fixed)
  if (role.endpoint.rules?.undo) return { left: pickFields(show(findRecordIn(ir, role, outcome.body)), () => false) }
  const sent = findSentFields(ir, role, address.arguments)
  const replied = findWrittenRecord(ir, address, outcome)
  if (
    role.action === 'create' ||
    (role.action === 'replace' && (wasAbsent ?? (outcome.status === 201 && !change.before)))
  ) {
    const id = role.action === 'create' ? findCreatedId(run, address, outcome) : address.id
    if (id === undefined && role.action === 'create') return {}
    const record = await (replied
      ? fillNulls(run, { ...address, id }, sent?.fields ?? {}, replied, context, role.action === 'replace')
      : readCreated(run, { ...address, id }, sent?.fields ?? {}, context))
    const shown = show(record)
    if ((!shown && sent) || isConcealed(readId(role, shown))) return {}
    const { properties } = shapeOf(sent?.schema ?? {}, ir.schemas)
    return { created: true, record_id: id, left: pickFields(shown, (name) => properties.has(name)) }
  }
  if (!sent || !change.before) return {}
  const shown = show(replied && (await fillNulls(run, address, sent.fields, replied, context)))
  const entries = Object.keys(change.before).map((name) => [
    name,
    shown && convertToInput(readField(shown, name), schemaAt(sent.schema, [name], ir.schemas), ir),
  ])
  return { left: Object.fromEntries(entries), record_id: findNewId(role, change.after, shown) }
}

/** Where the reply gave only an id. The record must show what was sent, since that id may be a parent's or a count. */
async function readCreated(
  run: Run,
  address: Address,
  sent: Fields,
  context: CallContext,
): Promise<Fields | undefined> {
  const { record } = await findRecord(run, address, { fields: [], isWhole: true }, context)
  const results = Object.entries(sent).map(
    ([name, value]) => record && compareValues(value, readField(record, name), true),
  )
  return results.includes(true) || results.length === 0 ? record : undefined
}

/** A reply may give null for a field that has a value, as Jupyter's does for a file's content and a folder's format. */
async function fillNulls(
  run: Run,
  address: Address,
  sent: Fields,
  replied: Fields,
  context: CallContext,
  isPut = false,
): Promise<Fields> {
  const names = Object.keys(sent).filter((name) => replied[name] === null && !isEmpty(sent[name]))
  // A PUT that creates is compared whole by its undo, so the fields that it left out count too.
  const unsent = isPut ? Object.keys(replied).filter((name) => replied[name] === null && sent[name] === undefined) : []
  if (names.length + unsent.length === 0) return replied
  const { record = {} } = await findRecord(run, address, { fields: names, isWhole: true }, context)
  // A list may already hold what someone else has added.
  const taken = [
    ...names.filter((name) => compareValues(sent[name], record[name])),
    ...unsent.filter((name) => isScalar(record[name])),
  ]
  return { ...replied, ...Object.fromEntries(taken.map((name) => [name, record[name]])) }
}

/** A record's plain values, and those that a write can set. Nested records such as its owner change on their own. */
function pickFields(record: Fields | undefined, isWritable: (name: string) => boolean): Fields | undefined {
  const isTelling = ([name, value]: [string, unknown]): boolean =>
    !isBookkeeping(name) && (isWritable(name) || ((value === null || isScalar(value)) && !DRIFTING.test(name)))
  return record && Object.fromEntries(Object.entries(record).filter(isTelling))
}

/** A record that is picked by its name moves when that is changed. */
function findNewId(role: Role, after: Fields | undefined, record: Fields | undefined): unknown {
  const name = findIdFieldName(role)
  const id = after?.[name] == null || !role.id_field ? undefined : (record?.[name] ?? after[name])
  return isConcealed(id) ? undefined : id
}
