// A record's fields, inside the wrappers of a reply or of a request's body.

import {
  BODY_ARG,
  BODY_WRAPPERS,
  findOperation,
  foldKey,
  type Ir,
  isBareWrapper,
  type RecordType,
  type Role,
  readRecordType,
  type Schema,
  schemaAt,
  shapeOf,
  singular,
  UNDESCRIBED,
  WRAPPERS,
} from '@x-cli/ir'
import { isRecord, own, splitPointer, valueAt } from '@x-cli/util'
import type { Fields } from '../core/run.js'
import type { Arguments } from '../core/types.js'
import { findIdFieldName, isScalar } from './address.js'

/** The fields that a write sets. */
export interface SentFields {
  fields: Fields
  /** Where they lie among the arguments, such as `['body', 'data', 'attributes']`. */
  keys: string[]
  /** Of the object that holds them. */
  schema: Schema
  /** The body is a JSON Patch (RFC 6902). */
  isPatchList?: true
}

/** JSON:API keeps a record's fields here, beside its id. */
const ATTRIBUTES = 'attributes'

/** Relay's mutations echo this, and no record has it. */
const MUTATION_ID = 'clientMutationId'

export function flattenRecord(record: Fields): Fields {
  const { [ATTRIBUTES]: attributes, ...rest } = record
  return isRecord(attributes) && 'type' in rest && 'id' in rest ? { ...rest, ...attributes } : record
}

const isResourceName = ({ resource }: Role, key: string): boolean =>
  resource.path.split('/').some((step) => singular(foldKey(step)) === foldKey(key))

/** What lies inside a reply's wrappers. A backend may wrap every reply, though its document does not say so. */
export function unwrapReply(ir: Ir, role: Role, body: unknown): unknown {
  const documented = role.wrapper && valueAt(body, role.wrapper)
  if (documented !== undefined || !isRecord(body)) return documented === undefined ? body : documented
  if (Object.hasOwn(body, findIdFieldName(role))) return body
  const { fields } = readReplyType(ir, role)
  const isWrapper = (key: string): boolean => WRAPPERS.sure.includes(key) || isResourceName(role, key)
  const key = Object.keys(body).find((name) => isWrapper(name) && (!fields.has(foldKey(name)) || isBareWrapper(fields)))
  return key === undefined ? body : body[key]
}

export function findRecordIn(ir: Ir, role: Role, body: unknown): Fields | undefined {
  const record = unwrapReply(ir, role, body)
  return isRecord(record) ? flattenRecord(record) : undefined
}

/** The record, or a listing's row, as the operation's reply is documented. */
export function readReplyType({ schemas }: Ir, { endpoint, wrapper = [] }: Role): RecordType {
  const type = readRecordType(
    wrapper.length > 0 ? schemaAt(endpoint.output, wrapper, schemas) : (endpoint.output ?? UNDESCRIBED),
    schemas,
  )
  return type.items ? readRecordType(type.items, schemas) : type
}

export const hasSameFields = ({ fields }: RecordType, other: RecordType): boolean =>
  fields.size > 0 && fields.size === other.fields.size && [...fields.keys()].every((name) => other.fields.has(name))

/** The resource's record, as the operation that says most about it documents it. */
export function readResourceType(ir: Ir, role: Role): RecordType | undefined {
  const reading = findOperation(ir, role.resource, 'read') ?? findOperation(ir, role.resource, 'list')
  const type = reading && readReplyType(ir, reading)
  return type?.fields.size ? type : undefined
}

/** Nothing where the body is no set of fields, such as a file or a list. */
export function findSentFields(ir: Ir, role: Role, args: Arguments): SentFields | undefined {
  if (role.endpoint.protocol) return findSentVariables(ir, role, args)
  const body = own(args, BODY_ARG)
  if (Array.isArray(body)) return role.action === 'change' ? readPatchList(body) : undefined
  if (!isRecord(body) || '$file' in body || '$base64' in body) return undefined
  const keys = [BODY_ARG]
  const known = readResourceType(ir, role)?.fields
  let fields: Fields = body
  for (;;) {
    const outer = fields
    const isWrapper = (key: string): boolean =>
      key === ATTRIBUTES && keys.at(-1) === 'data'
        ? true
        : (BODY_WRAPPERS.includes(key) || isResourceName(role, key)) &&
          !known?.has(foldKey(key)) &&
          Object.keys(outer).every((other) => other === key || /id$/i.test(other))
    const key = Object.keys(outer).find((name) => isRecord(outer[name]) && isWrapper(name))
    if (key === undefined) return { fields, keys, schema: schemaAt(role.endpoint.input, keys, ir.schemas) }
    keys.push(key)
    fields = outer[key] as Fields
  }
}

/** Nothing where the call gives more than an id and those fields, since undo would repeat that. */
function findSentVariables(
  ir: Ir,
  { endpoint, fields_arg: keys, id_arg = [] }: Role,
  args: Arguments,
): SentFields | undefined {
  const given = keys && valueAt(args, keys)
  const isKnown = (value: unknown, path: string[]): boolean =>
    [keys?.join(), id_arg.join()].includes(path.join()) ||
    path.at(-1) === MUTATION_ID ||
    (isRecord(value) && Object.entries(value).every(([key, inner]) => isKnown(inner, [...path, key])))
  if (!keys || !isRecord(given) || !isKnown(args, [])) return undefined
  const { [MUTATION_ID]: _, ...fields } = given
  return { fields, keys, schema: schemaAt(endpoint.input, keys, ir.schemas) }
}

/** Only a patch whose operations each set or remove one whole field. */
function readPatchList(operations: unknown[]): SentFields | undefined {
  const entries: [string, unknown][] = []
  for (const operation of operations) {
    if (!isRecord(operation) || typeof operation.path !== 'string') return undefined
    if (operation.op === 'test') continue
    const [name, ...deeper] = splitPointer(operation.path)
    if (!name || deeper.length > 0 || !/^(add|replace|remove)$/.test(String(operation.op))) return undefined
    entries.push([name, operation.value ?? null])
  }
  return { fields: Object.fromEntries(entries), keys: [BODY_ARG], schema: UNDESCRIBED, isPatchList: true }
}

/** A field by the name that a write gives it: `owner_id` is often read as `owner`, and `tag_ids` as `tags`. */
export function readField(record: Fields, name: string): unknown {
  if (Object.hasOwn(record, name)) return record[name]
  const [, stem, plural] = /^(.+?)(?:_id|Id)(s?)$/.exec(name) ?? []
  const related = stem === undefined ? undefined : own(record, stem + plural)
  const toId = (value: unknown): unknown => (value === null ? null : valueAt(value, ['id']))
  if (!Array.isArray(related)) return toId(related)
  return related.every((item) => isScalar(toId(item))) ? related.map(toId) : undefined
}

const NAMING_FIELDS = ['login', 'username', 'slug', 'key', 'name']

/** A value as it was read, in the form that a write takes: Gitea gives a milestone as an object, and takes its id. */
export function convertToInput(value: unknown, schema: Schema, ir: Ir): unknown {
  const { types, items } = shapeOf(schema, ir.schemas)
  if (value == null) return types.has('array') && !types.has('null') ? [] : value
  if (Array.isArray(value)) return items ? value.map((item) => convertToInput(item, items, ir)) : value
  if (!isRecord(value) || isScalar(value) || types.size === 0 || types.has('object')) return value
  const names = types.has('string') ? ['id', ...NAMING_FIELDS] : []
  return names.map((name) => own(value, name)).find((each) => typeof each === 'string') ?? own(value, 'id') ?? value
}

/** By these, a backend refuses a write that would overwrite a newer one. */
export const isVersion = (name: string): boolean =>
  /^(row|lock|resource)?version$|^(etag|rev|revision|v)$/.test(foldKey(name))

/** A backend sets these itself on each write, whatever was sent. */
export const isBookkeeping = (name: string): boolean =>
  isVersion(name) ||
  /^(last)?(updated?|modified|modify|changed|edited)(at|on|by|time|date)?$|^gmtmodified$/.test(foldKey(name))

const LABEL_FIELDS = ['title', 'name', 'fullname', 'displayname', 'subject', 'summary', 'label', 'login', 'username']
/** At most 60 characters, none cut in half. */
const LABEL = /^.{0,60}/u

/** What a person calls the record. */
export function findLabel(record: Fields): string | undefined {
  const texts = Object.entries(record).filter(([, value]) => typeof value === 'string' && value.trim() !== '')
  const ranks = texts.map(([name]) => LABEL_FIELDS.indexOf(foldKey(name)))
  const best = Math.min(...ranks.filter((rank) => rank >= 0))
  const found = texts[ranks.indexOf(best)] ?? texts.find(([name]) => /(name|title|email)$|名称|标题/i.test(name))
  return found && LABEL.exec(String(found[1]).replace(/\s+/g, ' '))?.[0]
}
