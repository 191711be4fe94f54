// Which argument picks a record, and which of the record's fields an argument such as `{petId}` or `{repo}` takes.

import { idNameOf } from '../discovery/path.js'
import { foldName } from '../discovery/words.js'
import type { Endpoint } from '../model.js'
import { BODY_ARG } from '../reserved.js'
import type { Schema, Schemas } from '../schema.js'
import { shapeOf } from '../shape.js'
import type { RecordAction } from './model.js'
import { headNoun, toNoun } from './nouns.js'
import { isPlainScalar, type RecordType, readRecordType, UNDESCRIBED } from './records.js'

/** A parameter or body field that takes an id. */
export interface IdParam {
  name: string
  schema: Schema
  description?: string | null
}

/** A login comes first, since beside it `name` is only for display. */
const NAME_FIELDS = ['login', 'username', 'slug', 'name']

/**
 * The folded names of the fields that may hold a record's own id, best first. Empty without good evidence. `nouns` are
 * what the record is called, its collection's word first.
 */
export function listIdNames(record: RecordType, param: IdParam, nouns: string[], schemas: Schemas): string[] {
  const { fields } = record
  const [noun = ''] = nouns
  const { entity, key } = idNameOf(param.name)
  const exact = foldName(param.name)
  const after = (suffix: string): string[] => [entity, noun].filter(Boolean).map((each) => foldName(each) + suffix)
  if (key === 'id' && fields.has('number') && /^(the )?(\w+ )?(index|number)\b/i.test(param.description ?? ''))
    return ['number']
  if (key === 'name' && headNoun(noun) === 'user') return [exact, 'login', 'username', 'name']
  if (key) {
    const others = key === 'index' ? ['number'] : /^[gu]uid$/.test(key) && !hasNumericId(record, schemas) ? ['id'] : []
    return [...(entity ? [exact, ...after(key), key] : [key, exact, ...after(key)]), ...others]
  }
  if (exact === 'username' || exact === 'login') return [exact, 'login', 'username']
  // A name such as `{digest}` or `{position}` is that of a field, and not of the record.
  const namesRecord = nouns.some((each) => each && toNoun(entity).includes(headNoun(each)))
  if (!namesRecord && !fields.has('login')) return exact.endsWith('path') ? [exact, 'path'] : [exact]
  return [exact, ...listImpliedNames(record, param, after, schemas)]
}

/** For a parameter such as `{repo}`, which names the record but not the field. */
function listImpliedNames(
  record: RecordType,
  param: IdParam,
  after: (suffix: string) => string[],
  schemas: Schemas,
): string[] {
  const description = param.description ?? param.schema.description ?? ''
  if (isNumeric(param.schema, schemas)) {
    if (/\b(number|index)\b/i.test(description)) return ['number']
    return record.fields.has('number') ? [] : [...after('id'), 'id']
  }
  if (/\b(user)?name\b|\b(slug|handle|login)\b|名称/i.test(description)) return [...after('name'), ...NAME_FIELDS]
  if (/\bid(entifier)?\b/i.test(description)) return [...after('id'), 'id']
  const isNamed = NAME_FIELDS.some((name) => record.fields.has(name))
  if (hasNumericId(record, schemas)) return ['login', 'username', 'slug', ...(isNamed ? [] : ['id'])]
  if (record.fields.has('id') === isNamed) return []
  return isNamed ? ['key', ...NAME_FIELDS] : ['id']
}

function isNumeric(schema: Schema, schemas: Schemas): boolean {
  const { types } = shapeOf(shapeOf(schema, schemas).items ?? schema, schemas)
  return !types.has('string') && (types.has('integer') || types.has('number'))
}

const hasNumericId = ({ fields }: RecordType, schemas: Schemas): boolean =>
  isNumeric(fields.get('id')?.schema ?? {}, schemas)

/** The record's own spelling of the first of these fields that can hold an id. */
export function findIdField({ fields }: RecordType, names: string[], schemas: Schemas): string | undefined {
  const mayBeId = (schema: Schema): boolean => {
    if (isPlainScalar(schema)) return schema.type !== 'boolean'
    const { types } = shapeOf(schema, schemas)
    return !types.has('object') && !types.has('array') && !types.has('boolean')
  }
  return names.map((name) => fields.get(name)).find((field) => field && mayBeId(field.schema))?.name
}

/** The id in a query or a body, as in `GET /user/getById?id=`, `PUT /pets {id}` and `POST /user/delete {ids}`. */
export function findIdArgument(
  { params, request_body }: Endpoint,
  action: RecordAction,
  noun: string,
  idNames: string[],
  schemas: Schemas,
): [keys: string[], param: IdParam] | undefined {
  const { fields, items } = readRecordType(request_body?.schema ?? UNDESCRIBED, schemas)
  if (action === 'delete' && items && isPlainScalar(items)) return [[BODY_ARG], { name: 'id', schema: items }]
  const inputs = [
    ...params.flatMap((param): [string[], IdParam][] => (param.location === 'query' ? [[[param.arg], param]] : [])),
    ...[...fields.values()].map((field): [string[], IdParam] => [[BODY_ARG, field.name], field]),
  ].filter(
    // A body may repeat its parent's id. And a PUT of several ids sets a group's members, and changes no record.
    ([, { name, schema }]) =>
      !params.some((param) => param.location === 'path' && param.name === name) &&
      (action === 'delete' || !readRecordType(schema, schemas).items),
  )
  const isOwnId = (name: string, wanted: string): boolean => {
    const { entity, key } = idNameOf(name)
    return key === wanted && (entity === '' || ` ${noun}`.endsWith(` ${toNoun(entity)}`))
  }
  return (
    inputs.find(([, { name }]) => isOwnId(name, 'id')) ??
    inputs.find(([, { name }]) => isOwnId(name, 'uuid') || idNames.some((each) => foldName(each) === foldName(name)))
  )
}
