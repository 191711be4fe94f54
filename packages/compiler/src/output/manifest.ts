import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { decodeTextFile, ifPossible, isRecord } from '@x-cli/util'
import { isPortablePath } from './file-names.js'

/** The writer's own folder inside an output folder. */
export const STATE_DIR = '.x-cli'
export const MANIFEST_PATH = `${STATE_DIR}/manifest.json`

/**
 * The output's paths, each with the digests of what the writer put there: two while a build is under way, and none
 * for a file that was there already. Only a file with one of these digests is ever overwritten or deleted.
 */
export type Manifest = Map<string, string[]>

const knownDigests = new WeakMap<Uint8Array, string>()

/** For bytes from the cache, which were hashed when they were first written. */
export const rememberDigest = (bytes: Uint8Array, digest: string): void => void knownDigests.set(bytes, digest)

export function digestOf(bytes: Uint8Array): string {
  const digest = knownDigests.get(bytes) ?? createHash('sha256').update(bytes).digest('hex').slice(0, 16)
  rememberDigest(bytes, digest)
  return digest
}

/** A manifest that is missing or damaged lists nothing, and an entry that leads out of the folder is dropped. */
export function readManifest(dir: string): Manifest {
  const manifest: Manifest = new Map()
  const { files } = readStateFile(path.join(dir, MANIFEST_PATH))
  for (const [file, digests] of Object.entries(isRecord(files) ? files : {})) {
    if (isPortablePath(file) && Array.isArray(digests)) manifest.set(file, digests)
  }
  return manifest
}

/** Reads one of the writer's own JSON files. One that is missing or damaged is empty. */
export function readStateFile(file: string): Record<string, unknown> {
  const data: unknown = ifPossible(() => JSON.parse(decodeTextFile(fs.readFileSync(file))))
  return isRecord(data) ? data : {}
}

/** A line for each file, so that committed output merges well. */
export function manifestText(manifest: Manifest): string {
  const lines = [...manifest].map(([file, digests]) => `${JSON.stringify(file)}:${JSON.stringify(digests)}`)
  return `{"files":{\n${lines.sort().join(',\n')}\n}}\n`
}
