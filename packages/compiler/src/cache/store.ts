// The cache's files. Each is replaced in one rename and has a checksum, so a reader gets a whole value or none.
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { DefaultDeserializer, DefaultSerializer } from 'node:v8'
import { crc32 } from 'node:zlib'
import { ifPossible } from '@x-cli/util'

const MAX_BYTES = 512 * 2 ** 20
const MAX_FILES = 100
/** The folder may be one that the user named, so only files with this ending are ever removed. */
const ENDING = '.x-cli-cache'
/** A checksum of the rest, and the length of the serialised value. The value's byte arrays follow it. */
const HEAD_BYTES = 8

export interface CacheSettings {
  /** Absolute. */
  dir: string
  /** Changes whenever x-cli's own code does. */
  version: string
  /** Nothing is stored. */
  isReadOnly?: boolean
}

/** Keeps byte arrays out of the serialised value, so they are written without a copy. */
class Writer extends DefaultSerializer {
  readonly arrays: Uint8Array[] = []

  _writeHostObject(bytes: Uint8Array): void {
    this.writeUint32(bytes.length)
    this.arrays.push(bytes)
  }
}

class Reader extends DefaultDeserializer {
  #rest: Buffer

  constructor(body: Buffer, valueLength: number) {
    super(body.subarray(0, valueLength))
    this.#rest = body.subarray(valueLength)
  }

  _readHostObject(): Buffer {
    const bytes = this.#rest.subarray(0, this.readUint32())
    this.#rest = this.#rest.subarray(bytes.length)
    return bytes
  }
}

/** Undefined if the entry is missing or damaged, or another version wrote it. */
export function readEntry<Value>({ dir, version }: CacheSettings, name: string): Value | undefined {
  const file = path.join(dir, name + ENDING)
  return ifPossible(() => {
    const bytes = fs.readFileSync(file)
    if (bytes.readUint32LE(0) !== crc32(bytes.subarray(4))) return undefined
    const reader = new Reader(bytes.subarray(HEAD_BYTES), bytes.readUint32LE(4))
    reader.readHeader()
    if (reader.readValue() !== version) return undefined
    // The entries that were used longest ago go first.
    ifPossible(() => fs.utimesSync(file, new Date(), new Date()))
    return reader.readValue() as Value
  })
}

/** A build never fails because its cache cannot be written. */
export function writeEntry({ dir, version, isReadOnly }: CacheSettings, name: string, value: unknown): void {
  if (isReadOnly) return
  const draft = path.join(dir, randomUUID() + ENDING)
  try {
    const parts = serialise(version, value)
    if (parts.reduce((sum, { length }) => sum + length, 0) > MAX_BYTES) return
    fs.mkdirSync(dir, { recursive: true, mode: 0o700 })
    const descriptor = fs.openSync(draft, 'wx', 0o600)
    try {
      fs.writevSync(descriptor, parts)
    } finally {
      fs.closeSync(descriptor)
    }
    fs.renameSync(draft, path.join(dir, name + ENDING))
    evict(dir)
  } catch {
    ifPossible(() => fs.rmSync(draft, { force: true }))
  }
}

function serialise(version: string, value: unknown): Uint8Array[] {
  const writer = new Writer()
  writer.writeHeader()
  writer.writeValue(version)
  writer.writeValue(value)
  const [head, serialised] = [Buffer.alloc(HEAD_BYTES), writer.releaseBuffer()]
  head.writeUint32LE(serialised.length, 4)
  // zlib starts its checksum again when it is given an array without memory.
  const body = [serialised, ...writer.arrays].filter(({ length }) => length > 0)
  head.writeUint32LE(body.reduce((sum, bytes) => crc32(bytes, sum), crc32(head.subarray(4))))
  return [head, ...body]
}

function evict(dir: string): void {
  const entries = fs
    .readdirSync(dir)
    .filter((name) => name.endsWith(ENDING))
    .map((name) => path.join(dir, name))
    .flatMap((file) => ifPossible(() => ({ file, stats: fs.statSync(file) })) ?? [])
    .sort((one, other) => other.stats.mtimeMs - one.stats.mtimeMs)
  let bytes = 0
  for (const [index, { file, stats }] of entries.entries()) {
    bytes += stats.size
    if (bytes > MAX_BYTES || index >= MAX_FILES) fs.rmSync(file, { force: true })
  }
}
