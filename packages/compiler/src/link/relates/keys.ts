import type { Schema, Schemas } from '@x-cli/ir'
import { foldName, idNameOf, shapeOf } from '@x-cli/ir'
import { headOf, nounOf } from './nouns.js'
import { isPlainScalar, type Kind, pointerTo, type Thing, type Things } from './things.js'

/** A parameter or body field that takes an id. */
export interface Wanted {
  name: string
  schema: Schema
  description?: string | null
}

export interface Keys {
  /** Where a thing holds its own id, in the form that is wanted. Empty without good evidence. */
  own(thing: Thing, wanted: Wanted, noun: string): string[]
  /** Where a thing holds the id of another, such as the one that it belongs to. */
  foreign(thing: Thing, wanted: Wanted, noun: string): string[]
}

/** A login comes first, since beside it `name` is only for display. */
const NAME_FIELDS = ['login', 'username', 'slug', 'name']
const ALSO_CALLED = new Map([
  ['index', ['number']],
  ['uuid', ['id']],
  ['guid', ['id']],
])

const hasName = ({ fields }: Kind): boolean => NAME_FIELDS.some((name) => fields.has(name))

export function keysIn(schemas: Schemas, things: Things): Keys {
  const typesOf = (schema: Schema): ReadonlySet<string> => {
    const shape = shapeOf(schema, schemas)
    return shape.items ? shapeOf(shape.items, schemas).types : shape.types
  }
  const isNumeric = (schema: Schema): boolean => {
    const types = typesOf(schema)
    return !types.has('string') && (types.has('integer') || types.has('number'))
  }

  /** The names of the fields that may hold a thing's own id, best first. */
  function ownNames({ kind, nouns }: Thing, wanted: Wanted, noun: string): string[] {
    const { thing, key } = idNameOf(wanted.name)
    const exact = foldName(wanted.name)
    const after = (suffix: string): string[] => [thing, noun].filter(Boolean).map((each) => foldName(each) + suffix)
    if (key === 'id' && /^(the )?(\w+ )?(index|number)\b/i.test(wanted.description ?? '') && kind.fields.has('number'))
      return ['number']
    if (key === 'name' && headOf(noun) === 'user') return [exact, 'login', 'username', 'name']
    if (key) {
      const others = (ALSO_CALLED.get(key) ?? []).filter((name) => name !== 'id' || holdsText(kind, name))
      return [...(thing ? [exact, ...after(key), key] : [key, exact, ...after(key)]), ...others]
    }
    if (exact === 'username' || exact === 'login') return [exact, 'login', 'username']
    // A name such as `{digest}` or `{position}` is that of a field, and not of the thing.
    const namesThing = [...nouns, noun].some((each) => each && nounOf(thing).includes(headOf(each)))
    if (!namesThing && !kind.fields.has('login')) return exact.endsWith('path') ? [exact, 'path'] : [exact]
    return [exact, ...impliedNames(kind, wanted, after)]
  }

  /** For a parameter such as `{repo}`, which names the thing but not the field. */
  function impliedNames(kind: Kind, wanted: Wanted, after: (suffix: string) => string[]): string[] {
    const description = wanted.description ?? wanted.schema.description ?? ''
    if (isNumeric(wanted.schema) && /\b(number|index)\b/i.test(description)) return ['number']
    if (isNumeric(wanted.schema)) return kind.fields.has('number') ? [] : [...after('id'), 'id']
    if (/\b(user)?name\b|\b(slug|handle|login)\b|名称/i.test(description)) return [...after('name'), ...NAME_FIELDS]
    if (/\bid(entifier)?\b/i.test(description)) return [...after('id'), 'id']
    if (!holdsText(kind, 'id')) return ['login', 'username', 'slug', ...(hasName(kind) ? [] : ['id'])]
    const isNamed = hasName(kind)
    if (kind.fields.has('id') === isNamed) return []
    return isNamed ? ['key', ...NAME_FIELDS] : ['id']
  }

  function holdsText({ fields }: Kind, name: string): boolean {
    const field = fields.get(name)
    return !field || !isNumeric(field.schema)
  }

  function mayBeId(schema: Schema): boolean {
    if (isPlainScalar(schema)) return schema.type !== 'boolean'
    const { types } = shapeOf(schema, schemas)
    return !types.has('object') && !types.has('array') && !types.has('boolean')
  }

  function scalarField({ kind, pointer }: Thing, names: string[]): string[] {
    for (const name of names) {
      const field = kind.fields.get(name)
      if (!field) continue
      if (mayBeId(field.schema)) return [pointerTo(pointer, field.name)]
    }
    return []
  }

  function own(thing: Thing, wanted: Wanted, noun: string): string[] {
    const names = ownNames(thing, wanted, noun)
    if (thing.kind.fields.size === 0) return thing.many ? [] : [...new Set(names)]
    const beside = thing.outerId && names.includes('id') ? [thing.outerId] : []
    return [...scalarField(thing, names), ...beside]
  }

  function foreign(thing: Thing, wanted: Wanted, noun: string): string[] {
    const { thing: named, key } = idNameOf(wanted.name)
    const owners = [named, noun].filter(Boolean).map(foldName)
    const flat = scalarField(thing, [...(named ? [foldName(wanted.name)] : []), ...owners.map((owner) => owner + key)])
    if (flat.length > 0) return flat
    const holder = things.inner(thing.kind).find(({ many, nouns }) => !many && nouns[0] === (nounOf(named) || noun))
    return holder ? own(holder, wanted, noun).map((pointer) => thing.pointer + pointer) : []
  }

  return { own, foreign }
}
