import { CallError, isFile, type RequestBody, resolve, type Schemas, shapeOf } from '@x-cli/ir'
import { decodeTextFile, own, setOwn, toBase64 } from '@x-cli/util'
import { essenceOf } from '@x-cli/wire'
import { parseForm } from './form.js'
import { parseJsonArgument } from './parameters.js'

/**
 * The `body` argument. It may come in the declared media type or as JSON, which is what the schemas in relates show.
 * Where JSON is declared the label is ignored, since `curl -d` calls everything a form.
 */
export async function bodyArgument(
  bytes: Uint8Array,
  label: string,
  declared: RequestBody | null,
  schemas: Schemas,
): Promise<unknown> {
  const isJson = (type: string): boolean => /^[^;]*[/+]json\s*(;|$)/i.test(type)
  const other = declared?.alternatives?.find(({ content_type }) => essenceOf(content_type) === essenceOf(label))
  if (other?.when === 'file') return { $base64: toBase64(bytes), type: label }
  if (other?.when === 'text' || declared?.verbatim) return decodeBodyText(bytes)
  if (!declared || isJson(declared.content_type)) return parseJsonArgument('The body', decodeBodyText(bytes))
  if (isFile(resolve(declared.schema, schemas))) return { $base64: toBase64(bytes) }
  if (isJson(label)) return parseJsonArgument('The body', decodeBodyText(bytes))
  if (!/urlencoded|^multipart\//i.test(declared.content_type)) return decodeBodyText(bytes)
  const fields = /^multipart\//i.test(label)
    ? await multipartFields(bytes, label)
    : await parseForm(decodeBodyText(bytes))
  if (declared.item_encoding) return Object.values(fields).flat()
  // A list of one looks like a single value in a form.
  for (const [name, schema] of shapeOf(declared.schema, schemas).properties) {
    const value = own(fields, name)
    if (value !== undefined && shapeOf(schema, schemas).types.has('array')) setOwn(fields, name, [value].flat())
  }
  return fields
}

/** A lenient decoder would send U+FFFD to the backend in place of what it cannot read. */
export function decodeBodyText(bytes: Uint8Array): string {
  try {
    return decodeTextFile(bytes)
  } catch {
    throw new CallError('INVALID_ARGUMENTS', 'The body is not text in UTF-8. Nothing was sent.')
  }
}

async function multipartFields(bytes: Uint8Array, label: string): Promise<Record<string, unknown>> {
  const form = await new Response(new Uint8Array(bytes), { headers: { 'content-type': label } })
    .formData()
    .catch(() => {
      throw new CallError('INVALID_ARGUMENTS', 'The multipart body cannot be read.')
    })
  const argumentOf = async (part: FormDataEntryValue): Promise<unknown> =>
    typeof part === 'string'
      ? part
      : { $base64: toBase64(new Uint8Array(await part.arrayBuffer())), filename: part.name }
  const fields: Record<string, unknown> = {}
  for (const name of new Set(form.keys())) {
    const values = await Promise.all(form.getAll(name).map(argumentOf))
    setOwn(fields, name, values.length === 1 ? values[0] : values)
  }
  return fields
}
