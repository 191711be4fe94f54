import { CallError, type Endpoint, type Schema, type Schemas, shapeOf, takesFile } from '@x-cli/ir'
import { fromBase64, isRecord, setOwn, toBase64 } from '@x-cli/util'
import { alternativeFor, bodyKind } from '@x-cli/wire'
import type { OpenedFile, Platform } from '../core/platform.js'

const DATA_URL = /^data:([^,;]*)[^,]*;base64,/

const isFileArgument = (value: unknown): value is Record<string, unknown> =>
  isRecord(value) && (Object.hasOwn(value, '$file') || Object.hasOwn(value, '$base64'))

export function holdsFileArgument(value: unknown): boolean {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return false
  return isFileArgument(value) || Object.values(value).some(holdsFileArgument)
}

/**
 * Turns `{"$file"}` and `{"$base64"}` into what goes on the wire. In JSON, only a field that the schema calls a file is
 * one, and goes as base64; anywhere else `$file` is data.
 */
export async function withUploads(
  body: unknown,
  { request_body: declared }: Endpoint,
  schemas: Schemas,
  openFile: Platform['openFile'],
): Promise<unknown> {
  if (!declared) return body
  const { content_type, schema = declared.schema } =
    alternativeFor(body, declared.alternatives, isFileArgument) ?? declared
  const isJson = bodyKind(content_type) === 'json'
  const isText = isJson || content_type.includes('urlencoded')
  const visit = async (value: unknown, schema: Schema): Promise<unknown> => {
    if (!holdsFileArgument(value)) return value
    if (isFileArgument(value) && (!isJson || takesFile(schema, schemas))) {
      const file = await openUpload(value, openFile)
      return isText && value !== body ? toBase64(new Uint8Array(await file.arrayBuffer())) : file
    }
    const { items = {}, properties, additional = {} } = shapeOf(schema, schemas)
    if (Array.isArray(value)) return Promise.all(value.map((item) => visit(item, items)))
    const fields: Record<string, unknown> = {}
    for (const [name, field] of Object.entries(value as object)) {
      setOwn(fields, name, await visit(field, properties.get(name) ?? additional))
    }
    return fields
  }
  return visit(body, schema)
}

export async function openUpload(
  { $file, $base64, filename, type }: Record<string, unknown>,
  openFile: Platform['openFile'] = refuseFile,
): Promise<OpenedFile> {
  const given = $file ?? $base64
  if (typeof given !== 'string' || (typeof $file === 'string' && typeof $base64 === 'string')) {
    throw refusal('A file is either {"$file": PATH} or {"$base64": TEXT, "filename": NAME}.')
  }
  const opened = given === $file ? await openFile(given) : undefined
  const name = (typeof filename === 'string' && filename) || (opened?.name ?? 'file')
  const { lookup } = await import('mrmime')
  const stated = typeof type === 'string' ? type : DATA_URL.exec(given)?.[1]
  const file = new File([opened ?? decodeBase64(given)], name, { type: stated || lookup(name) })
  return Object.assign(file, { path: opened?.path })
}

function refuseFile(): never {
  throw refusal('$file is off: the server was started without --files DIR. Send {"$base64", "filename"} instead.')
}

function decodeBase64(given: string): Uint8Array<ArrayBuffer> {
  try {
    return fromBase64(given.replace(DATA_URL, '').replace(/\s+/g, '')) as Uint8Array<ArrayBuffer>
  } catch {
    throw refusal('$base64 is not valid base64.')
  }
}

const refusal = (message: string): CallError => new CallError('INVALID_ARGUMENTS', message)
