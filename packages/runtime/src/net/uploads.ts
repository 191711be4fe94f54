import fs from 'node:fs'
import path from 'node:path'
import type { Endpoint } from '@x-cli/ir'
import { CallError, isFile, resolve, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { InputError, isRecord, setOwn } from '@x-cli/util'
import { bodyKind } from '@x-cli/wire'

const BASE64 = /^[\w+/-]*={0,2}$/
const DATA_URL = /^data:([^,;]*)[^,]*;base64,/

const isFileArgument = (value: unknown): value is Record<string, unknown> =>
  isRecord(value) && (Object.hasOwn(value, '$file') || Object.hasOwn(value, '$base64'))

export function holdsFileArgument(value: unknown): boolean {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return false
  return isFileArgument(value) || Object.values(value).some(holdsFileArgument)
}

/** Turns `{"$file"}` and `{"$base64"}` into what goes on the wire. */
export class Uploads {
  readonly #folders: string[]
  readonly #privateFiles: string[]

  /** `privateFiles` hold the server's own credentials, and are refused wherever they lie. */
  constructor(folders: string[], privateFiles: string[]) {
    this.#folders = folders.map(realFolder)
    this.#privateFiles = privateFiles
  }

  /** In JSON, only a field that the schema calls a file is one, and goes as base64; anywhere else `$file` is data. */
  async resolve(body: unknown, { request_body: declared }: Endpoint, schemas: Schemas): Promise<unknown> {
    if (!declared) return body
    const isJson = bodyKind(declared.content_type) === 'json'
    const isText = isJson || declared.content_type.includes('urlencoded')
    const visit = async (value: unknown, schema: Schema): Promise<unknown> => {
      if (!holdsFileArgument(value)) return value
      if (isFileArgument(value) && (!isJson || takesFile(schema, schemas))) {
        const file = await this.#open(value)
        return isText && value !== body ? Buffer.from(await file.arrayBuffer()).toString('base64') : file
      }
      const { items = {}, properties, additional = {} } = shapeOf(schema, schemas)
      if (Array.isArray(value)) return Promise.all(value.map((item) => visit(item, items)))
      const fields: Record<string, unknown> = {}
      for (const [name, field] of Object.entries(value as object)) {
        setOwn(fields, name, await visit(field, properties.get(name) ?? additional))
      }
      return fields
    }
    return visit(body, declared.schema)
  }

  async #open({ $file, $base64, filename, type }: Record<string, unknown>): Promise<File> {
    const given = $file ?? $base64
    if (typeof given !== 'string' || (typeof $file === 'string' && typeof $base64 === 'string')) {
      throw refusal('A file is either {"$file": PATH} or {"$base64": TEXT, "filename": NAME}.')
    }
    const isPath = given === $file
    const content = isPath ? await fs.openAsBlob(this.#allowedPath(given)) : decodeBase64(given)
    const name = (typeof filename === 'string' && filename) || (isPath ? path.basename(given) : 'file')
    const { lookup } = await import('mrmime')
    const stated = typeof type === 'string' ? type : DATA_URL.exec(given)?.[1]
    return new File([content], name, { type: stated || lookup(name) })
  }

  /** What lies outside and what does not exist get one answer, so that a caller cannot probe the disk. */
  #allowedPath(given: string): string {
    if (this.#folders.length === 0) {
      throw refusal('$file is off: the server was started without --files DIR. Send {"$base64", "filename"} instead.')
    }
    const file = [...this.#folders, '.']
      .map((folder) => realPath(path.resolve(folder, given)))
      .find((real) => real && this.#folders.some((folder) => real.startsWith(path.join(folder, path.sep))))
    const shown = JSON.stringify(given)
    if (!file || !fs.statSync(file).isFile()) {
      throw refusal(`$file ${shown} is not a file inside the folders that --files allows: ${this.#folders.join(', ')}`)
    }
    if (this.#privateFiles.some((hidden) => realPath(hidden) === file)) {
      throw refusal(`$file ${shown} holds this server's credentials, and is never sent.`)
    }
    try {
      fs.accessSync(file, fs.constants.R_OK)
    } catch {
      throw refusal(`$file ${shown} cannot be read: permission is denied.`)
    }
    return file
  }
}

function takesFile(schema: Schema, schemas: Schemas): boolean {
  const { anyOf = [], oneOf = [], allOf = [] } = resolve(schema, schemas)
  return [schema, ...anyOf, ...oneOf, ...allOf].some((choice) => isFile(resolve(choice, schemas)))
}

function decodeBase64(given: string): Buffer<ArrayBuffer> {
  const text = given.replace(DATA_URL, '').replace(/\s+/g, '')
  if (!BASE64.test(text) || text.length % 4 === 1) throw refusal('$base64 is not valid base64.')
  return Buffer.from(text, 'base64')
}

function realPath(file: string): string | undefined {
  try {
    return fs.realpathSync.native(file)
  } catch {
    return undefined
  }
}

function realFolder(folder: string): string {
  const real = realPath(folder)
  if (!real || !fs.statSync(real).isDirectory()) throw new InputError(`--files ${folder}: no such folder.`)
  return real
}

const refusal = (message: string): CallError => new CallError('INVALID_ARGUMENTS', message)
