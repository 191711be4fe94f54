// A PUT that keeps the fields which its caller does not name.

import {
  CallError,
  findRole,
  foldKey,
  type Ir,
  isMarked,
  type RecordType,
  type Role,
  resolve,
  type Schema,
  shapeOf,
  shortNameOf,
  type Tool,
  UNCHECKED_ARG,
} from '@x-cli/ir'
import { isEqual, isRecord, mapChildren, mergeDeep, withValueAt } from '@x-cli/util'
import type { Fields, OwnCalls } from '../core/run.js'
import { holdsMarker } from '../core/secrets.js'
import type { Arguments, Invoker, ParsedCall } from '../core/types.js'
import { dataOf } from '../execute/reply-error.js'
import { byOwnNames } from '../validate/kinds.js'
import { buildArguments, findAddress, findSibling } from './address.js'
import { isConcealed, removeFixedFields } from './conceal.js'
import { isUsableEtag } from './describe.js'
import { convertToInput, findSentFields, isVersion, readField, readResourceType, type SentFields } from './fields.js'
import { findMarker } from './markers.js'
import { NESTED_ID, removeReadOnly } from './read-only.js'
import { interpretRead } from './records.js'
import { listHidden, removeHidden } from './unseen.js'

const refusal = (ir: Ir, tool: Tool, cause: string): CallError =>
  new CallError('NOT_ALLOWED', `Cannot merge with ${shortNameOf(ir, tool)}: ${cause}. Nothing was written.`)

/** Reads the record, and gives the PUT to send. */
export async function prepareMerge(
  pipeline: Invoker & { ir: Ir },
  calls: OwnCalls,
  tool: Tool,
  given: Arguments,
): Promise<ParsedCall<Tool>> {
  const { ir } = pipeline
  const role = findRole(ir, tool)
  if (role?.action !== 'replace' && role?.action !== 'change') throw refusal(ir, tool, 'it replaces no record')
  const args = byOwnNames(tool, given) as Arguments
  const [address, sent] = [findAddress(role, args), findSentFields(ir, role, args)]
  if (!address || !sent || sent.isPatchList)
    throw new CallError('INVALID_ARGUMENTS', "merge needs the record's id, and an object as `body`. Nothing was sent.")
  const read = findSibling(ir, address, 'read')
  if (!read) throw refusal(ir, tool, 'no operation reads its record')
  const outcome = await calls.make(calls.parse(read.endpoint, buildArguments(address, read)))
  // A failed read reaches the script as its own would.
  dataOf(read.endpoint, outcome)
  const { record, etag } = interpretRead(ir, read, outcome)
  if (!record) throw refusal(ir, tool, `${shortNameOf(ir, read.endpoint)} gave no record`)
  const fields = keepFields(ir, role, sent, record, (kept) => mergeDeep(kept, sent.fields) as Fields)
  const parse = (body: unknown, more?: Arguments): ParsedCall<Tool> =>
    calls.parse(tool, { ...(withValueAt(args, sent.keys, body) as Arguments), ...more })
  const documented = mergeDeep(removeUndocumented(fields, sent.schema, ir), sent.fields)
  if (isEqual(documented, fields)) return addIfMatch(parse(fields), role, etag)
  // Fields that the document lacks must go back too, so the rest is validated without them first.
  const trial = parse(documented)
  await pipeline.invoke({ ...trial, mode: 'preview', context: { ...trial.context, mode: 'preview', isAside: true } })
  return addIfMatch(parse(fields, { [UNCHECKED_ARG]: true }), role, etag)
}

export const addIfMatch = (call: ParsedCall<Tool>, role: Role, etag: string | undefined): ParsedCall<Tool> =>
  isUsableEtag(role, etag) ? { ...call, context: { ...call.context, ifMatch: etag } } : call

/** The body that leaves a record as it is, after `change`. The pipeline carries masked and hidden values over. */
export function keepFields(
  ir: Ir,
  role: Role,
  sent: SentFields,
  record: Fields,
  change: (kept: Fields) => Fields,
): Fields {
  const { endpoint } = role
  const { properties } = shapeOf(sent.schema, ir.schemas)
  const isClosed = resolve(sent.schema, ir.schemas).additionalProperties === false
  const readable = readResourceType(ir, role)?.fields
  const visible = removeHidden(removeFixedFields(endpoint, record), listHidden(ir, role, sent.keys)) as Fields
  // A field that only the reply documents is the backend's own.
  const isUndocumented = (name: string): boolean =>
    properties.size === 0 || (!isClosed && readable !== undefined && !readable.has(foldKey(name)))
  const entries = [...new Set([...properties.keys(), ...Object.keys(visible).filter(isUndocumented)])].flatMap(
    (name): [string, unknown][] => {
      const schema = properties.get(name) ?? {}
      const value = readField(visible, name)
      const { types } = shapeOf(schema, ir.schemas)
      const isUnset = value === undefined || (value === null && types.size > 0 && !types.has('null'))
      return isUnset ? [] : [[name, convertToInput(value, schema, ir)]]
    },
  )
  // A body that is not described is the record, whose read may mark its fields.
  const schema = properties.size > 0 ? sent.schema : toSchema(readable)
  const versions = endpoint.method === 'PUT' ? entries.filter(([name]) => isVersion(name)) : []
  const kept = removeReadOnly(Object.fromEntries(entries), schema, [sent.fields, Object.fromEntries(versions)], ir)
  const fields = change(kept)
  const starred = Object.keys(fields).find((name) => isStarred(kept[name]) && isStarred(fields[name]))
  if (starred) throw refusal(ir, endpoint, `it would erase ${starred}, which the backend masks`)
  return fields
}

const toSchema = (fields: RecordType['fields'] | undefined): Schema => ({
  properties: Object.fromEntries(Array.from(fields?.values() ?? [], ({ name, schema }) => [name, schema])),
})

const isStarred = (value: unknown): boolean =>
  findMarker(value, (text) => !holdsMarker(text) && isConcealed(text)) !== undefined

function removeUndocumented(value: unknown, schema: Schema, ir: Ir): unknown {
  const { properties, items, additional } = shapeOf(schema, ir.schemas)
  if (isRecord(value) && (properties.size === 0 || additional)) return value
  return mapChildren(value, (inner, key) => {
    const field = typeof key === 'number' ? (items ?? {}) : properties.get(key)
    // Outside a PUT, validation would refuse the id that a nested record keeps.
    if (!field || (NESTED_ID.test(String(key)) && isMarked(field, 'readOnly', ir.schemas))) return undefined
    return removeUndocumented(inner, field, ir)
  })
}
