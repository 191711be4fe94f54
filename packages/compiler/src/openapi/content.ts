import type { Schema } from '@x-cli/ir'
import { at, type DocNode, fieldsOf, membersOf } from '../load/doc-node.js'
import { byPreference, isMediaType, JSON_TYPE } from './media-types.js'
import type { Reader } from './reader.js'
import type { SchemaStore } from './schema/store.js'
import { smallExample } from './schema/values.js'

/** One media type on offer, with the object that holds its `schema`. */
export interface Media {
  type: string
  node: DocNode
}

export const fileSchema = (): Schema => ({ type: 'string', format: 'binary' })

function mediaTypeAt(written: string, node: DocNode, reader: Reader): string {
  if (isMediaType(written.trim())) return written.trim()
  reader.warnAtKey('bad-media-type', `"${written}" is not a media type, so ${JSON_TYPE} is used.`, node)
  return JSON_TYPE
}

/** The entries of a `content` map, best first. */
export function contentOf(owner: DocNode, reader: Reader): Media[] {
  const offers = membersOf(reader.object(at(owner, 'content'))).map((entry) => ({
    type: mediaTypeAt(entry.key, entry, reader),
    node: reader.object(entry),
  }))
  return byPreference(offers, ({ type }) => type)
}

/** Swagger's `consumes` or `produces`, best first. An operation's list replaces the document's. */
export function swaggerTypes(operation: DocNode, key: 'consumes' | 'produces', reader: Reader): string[] {
  const list = at(fieldsOf(operation)[key] ? operation : reader.root, key)
  const types = reader.list(list).map((item) => mediaTypeAt(reader.text(item) ?? '', item, reader))
  return byPreference(types, (type) => type)
}

/** The schema of a media type, if it has one. `sharedAs` names it, where several operations may refer to its owner. */
export function schemaOf({ node }: Media, schemas: SchemaStore, sharedAs?: string): Schema | undefined {
  const read = (inner: DocNode): Schema => (sharedAs ? schemas.readShared(inner, sharedAs) : schemas.read(inner))
  const { schema, itemSchema } = fieldsOf(node)
  if (itemSchema != null) return { type: 'array', items: read(at(node, 'itemSchema')) }
  return schema == null ? undefined : read(at(node, 'schema'))
}

/** The first example of a parameter or a media type, if it is small. */
export function exampleOf(owner: DocNode, schema: Schema, reader: Reader, limit?: number): { example?: unknown } {
  const [first] = membersOf(at(owner, 'examples'))
  const named = first && fieldsOf(reader.follow(first, 'warn'))
  const { example: direct, 'x-example': swagger } = fieldsOf(owner)
  const example = smallExample(direct ?? swagger ?? named?.dataValue ?? named?.value, schema.type, limit)
  return example === undefined || JSON.stringify(example).includes('"$ref":') ? {} : { example }
}
