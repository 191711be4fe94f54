import type { Response } from '@x-cli/ir'
import { at, type DocNode, fieldsOf, membersOf } from '../load/doc-node.js'
import type { Media } from './content.js'
import type { SchemaStore } from './schema/store.js'

type Examples = NonNullable<Response['examples']>

/** A response's examples, in the document's order. No call needs them, so one that cannot be read is no problem. */
export function replyExamples(response: DocNode, media: Media | undefined, schemas: SchemaStore): Examples {
  const { reader, exampleLimit } = schemas
  if (exampleLimit === 0) return []
  const isKept = ({ value }: Examples[number]): boolean => {
    const text = value === undefined ? undefined : JSON.stringify(value)
    return text !== undefined && text.length <= exampleLimit && !text.includes('"$ref":')
  }
  // Swagger lists them on the response, by media type.
  if (!media || media.node === response)
    return membersOf(at(response, 'examples'))
      .map(({ value }) => ({ value }))
      .filter(isKept)
  const named = membersOf(at(media.node, 'examples')).map((member) => {
    const { dataValue, value = dataValue } = fieldsOf(reader.references.peek(member) ?? member)
    return { name: member.key, value }
  })
  return [{ value: fieldsOf(media.node).example }, ...named].filter(isKept)
}
