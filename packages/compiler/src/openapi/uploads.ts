// Generators often describe a file by the type that holds it in their own language.
import { resolve, type Schema, type Schemas, shapeOf, takesFile } from '@x-cli/ir'
import { fileSchema } from './content.js'
import { BYTE_LIST_FORMAT } from './schema/dialects.js'

/** Java's `MultipartFile` and `Resource`, whose getters are listed as fields. */
export function isStreamObject(schema: Schema, named: Schemas): boolean {
  const { properties } = shapeOf(schema, named)
  return properties.has('inputStream') && (properties.has('originalFilename') || properties.has('filename'))
}

/** Rust's `Vec<u8>` and Go's `[]byte`, where something else says that the value is bytes. */
export function isIntegerList(schema: Schema, named: Schemas): boolean {
  const { items } = shapeOf(schema, named)
  return items !== undefined && resolve(items, named).type === 'integer'
}

/** A file with the description of the schema that stood for it. */
export function fileFor(schema: Schema, named: Schemas): Schema {
  const { description } = resolve(schema, named)
  return { ...fileSchema(), ...(description && { description }) }
}

/** The file or the list of files that a schema stands for. `isBytes`: its media type is no text. */
export function asUpload(schema: Schema, named: Schemas, isBytes = false): Schema | undefined {
  const standsForFile = (one: Schema): boolean =>
    isStreamObject(one, named) ||
    (isIntegerList(one, named) && (isBytes || resolve(one, named).format === BYTE_LIST_FORMAT))
  if (standsForFile(schema)) return fileFor(schema, named)
  const { items } = shapeOf(schema, named)
  return items && standsForFile(items) ? { ...resolve(schema, named), items: fileSchema() } : undefined
}

export function holdsFile(field: Schema, named: Schemas): boolean {
  const resolved = resolve(field, named)
  const choices = [resolved, ...(resolved.anyOf ?? []), ...(resolved.oneOf ?? [])]
  return choices.some((choice) => takesFile(choice.items ?? choice, named))
}

export const hasFileField = (schema: Schema, named: Schemas): boolean =>
  [...shapeOf(schema, named).properties.values()].some((field) => holdsFile(field, named))
