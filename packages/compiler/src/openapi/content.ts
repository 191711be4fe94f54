import type { Schema } from '@x-cli/ir'
import { at, fieldsOf, membersOf, type Spot } from '../load/spot.js'
import { byPreference, isMediaType, JSON_TYPE } from './media-types.js'
import type { Reader } from './reader.js'
import type { SchemaStore } from './schema/store.js'
import { smallExample } from './schema/values.js'

/** One media type on offer, with the object that holds its `schema`. */
export interface Media {
  type: string
  spot: Spot
}

export const fileSchema = (): Schema => ({ type: 'string', format: 'binary' })

function mediaTypeAt(written: string, spot: Spot, reader: Reader): string {
  if (isMediaType(written.trim())) return written.trim()
  reader.warnAtKey('bad-media-type', `"${written}" is not a media type, so ${JSON_TYPE} is used.`, spot)
  return JSON_TYPE
}

/** The entries of a `content` map, best first. */
export function contentOf(owner: Spot, reader: Reader): Media[] {
  const offers = membersOf(reader.object(at(owner, 'content'))).map((entry) => ({
    type: mediaTypeAt(entry.key, entry, reader),
    spot: reader.object(entry),
  }))
  return byPreference(offers, ({ type }) => type)
}

/** Swagger's `consumes` or `produces`, best first. An operation's list replaces the document's. */
export function swaggerTypes(operation: Spot, key: 'consumes' | 'produces', reader: Reader): string[] {
  const list = at(fieldsOf(operation)[key] ? operation : reader.root, key)
  const types = reader.list(list).map((item) => mediaTypeAt(reader.text(item) ?? '', item, reader))
  return byPreference(types, (type) => type)
}

/** The schema of a media type, if it has one. `sharedAs` names it, where several operations may refer to its owner. */
export function schemaOf({ spot }: Media, schemas: SchemaStore, sharedAs?: string): Schema | undefined {
  const read = (inner: Spot): Schema => (sharedAs ? schemas.readShared(inner, sharedAs) : schemas.read(inner))
  const { schema, itemSchema } = fieldsOf(spot)
  if (itemSchema != null) return { type: 'array', items: read(at(spot, 'itemSchema')) }
  return schema == null ? undefined : read(at(spot, 'schema'))
}

/** The first example of a parameter or a media type, if it is small. */
export function exampleOf(owner: Spot, schema: Schema, reader: Reader, limit?: number): { example?: unknown } {
  const [first] = membersOf(at(owner, 'examples'))
  const named = first && fieldsOf(reader.follow(first, 'warn'))
  const { example: direct, 'x-example': swagger } = fieldsOf(owner)
  const example = smallExample(direct ?? swagger ?? named?.dataValue ?? named?.value, schema.type, limit)
  return example === undefined || JSON.stringify(example).includes('"$ref":') ? {} : { example }
}
