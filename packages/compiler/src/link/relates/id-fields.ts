import type { Schema, Schemas } from '@x-cli/ir'
import { foldName, idNameOf, shapeOf } from '@x-cli/ir'
import { type Entities, type Entity, isPlainScalar, pointerTo, type RecordType } from './entities.js'
import { headOf, nounOf } from './nouns.js'

/** A parameter or body field that takes an id. */
export interface IdParam {
  name: string
  schema: Schema
  description?: string | null
}

export interface IdFields {
  /** Where an entity holds its own id, in the form that is wanted. Empty without good evidence. */
  own(entity: Entity, param: IdParam, noun: string): string[]
  /** Where an entity holds the id of another, such as the one that it belongs to. */
  foreign(entity: Entity, param: IdParam, noun: string): string[]
}

/** A login comes first, since beside it `name` is only for display. */
const NAME_FIELDS = ['login', 'username', 'slug', 'name']
const ALSO_CALLED = new Map([
  ['index', ['number']],
  ['uuid', ['id']],
  ['guid', ['id']],
])

const hasName = ({ fields }: RecordType): boolean => NAME_FIELDS.some((name) => fields.has(name))

export function idFieldsIn(schemas: Schemas, entities: Entities): IdFields {
  const typesOf = (schema: Schema): ReadonlySet<string> => {
    const shape = shapeOf(schema, schemas)
    return shape.items ? shapeOf(shape.items, schemas).types : shape.types
  }
  const isNumeric = (schema: Schema): boolean => {
    const types = typesOf(schema)
    return !types.has('string') && (types.has('integer') || types.has('number'))
  }

  /** The names of the fields that may hold an entity's own id, best first. */
  function ownNames({ recordType, nouns }: Entity, param: IdParam, noun: string): string[] {
    const { entity, key } = idNameOf(param.name)
    const exact = foldName(param.name)
    const after = (suffix: string): string[] => [entity, noun].filter(Boolean).map((each) => foldName(each) + suffix)
    if (
      key === 'id' &&
      /^(the )?(\w+ )?(index|number)\b/i.test(param.description ?? '') &&
      recordType.fields.has('number')
    )
      return ['number']
    if (key === 'name' && headOf(noun) === 'user') return [exact, 'login', 'username', 'name']
    if (key) {
      const others = (ALSO_CALLED.get(key) ?? []).filter((name) => name !== 'id' || holdsText(recordType, name))
      return [...(entity ? [exact, ...after(key), key] : [key, exact, ...after(key)]), ...others]
    }
    if (exact === 'username' || exact === 'login') return [exact, 'login', 'username']
    // A name such as `{digest}` or `{position}` is that of a field, and not of the entity.
    const namesEntity = [...nouns, noun].some((each) => each && nounOf(entity).includes(headOf(each)))
    if (!namesEntity && !recordType.fields.has('login')) return exact.endsWith('path') ? [exact, 'path'] : [exact]
    return [exact, ...impliedNames(recordType, param, after)]
  }

  /** For a parameter such as `{repo}`, which names the entity but not the field. */
  function impliedNames(recordType: RecordType, param: IdParam, after: (suffix: string) => string[]): string[] {
    const description = param.description ?? param.schema.description ?? ''
    if (isNumeric(param.schema) && /\b(number|index)\b/i.test(description)) return ['number']
    if (isNumeric(param.schema)) return recordType.fields.has('number') ? [] : [...after('id'), 'id']
    if (/\b(user)?name\b|\b(slug|handle|login)\b|名称/i.test(description)) return [...after('name'), ...NAME_FIELDS]
    if (/\bid(entifier)?\b/i.test(description)) return [...after('id'), 'id']
    if (!holdsText(recordType, 'id')) return ['login', 'username', 'slug', ...(hasName(recordType) ? [] : ['id'])]
    const isNamed = hasName(recordType)
    if (recordType.fields.has('id') === isNamed) return []
    return isNamed ? ['key', ...NAME_FIELDS] : ['id']
  }

  function holdsText({ fields }: RecordType, name: string): boolean {
    const field = fields.get(name)
    return !field || !isNumeric(field.schema)
  }

  function mayBeId(schema: Schema): boolean {
    if (isPlainScalar(schema)) return schema.type !== 'boolean'
    const { types } = shapeOf(schema, schemas)
    return !types.has('object') && !types.has('array') && !types.has('boolean')
  }

  function scalarField({ recordType, pointer }: Entity, names: string[]): string[] {
    for (const name of names) {
      const field = recordType.fields.get(name)
      if (!field) continue
      if (mayBeId(field.schema)) return [pointerTo(pointer, field.name)]
    }
    return []
  }

  function own(entity: Entity, param: IdParam, noun: string): string[] {
    const names = ownNames(entity, param, noun)
    if (entity.recordType.fields.size === 0) return entity.many ? [] : [...new Set(names)]
    const beside = entity.outerId && names.includes('id') ? [entity.outerId] : []
    return [...scalarField(entity, names), ...beside]
  }

  function foreign(entity: Entity, param: IdParam, noun: string): string[] {
    const { entity: named, key } = idNameOf(param.name)
    const owners = [named, noun].filter(Boolean).map(foldName)
    const flat = scalarField(entity, [...(named ? [foldName(param.name)] : []), ...owners.map((owner) => owner + key)])
    if (flat.length > 0) return flat
    const holder = entities
      .inner(entity.recordType)
      .find(({ many, nouns }) => !many && nouns[0] === (nounOf(named) || noun))
    return holder ? own(holder, param, noun).map((pointer) => entity.pointer + pointer) : []
  }

  return { own, foreign }
}
