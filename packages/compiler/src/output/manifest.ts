import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { decodeTextFile, isRecord, memoize } from '@x-cli/util'
import { isPortablePath } from './file-names.js'

/** The writer's own folder inside an output folder. */
export const STATE_DIR = '.x-cli'
export const MANIFEST_PATH = `${STATE_DIR}/manifest.json`

/**
 * The output's paths, each with the digests of what the writer put there: two while a build is under way, and none
 * for a file that was there already. Only a file with one of these digests is ever overwritten or deleted.
 */
export type Manifest = Map<string, string[]>

export const digestOf = memoize((bytes: Uint8Array): string =>
  createHash('sha256').update(bytes).digest('hex').slice(0, 16),
)

/** A manifest that is missing or damaged lists nothing, and an entry that leads out of the folder is dropped. */
export function readManifest(dir: string): Manifest {
  const manifest: Manifest = new Map()
  for (const [file, digests] of Object.entries(listedFiles(dir))) {
    if (isPortablePath(file) && Array.isArray(digests)) manifest.set(file, digests)
  }
  return manifest
}

function listedFiles(dir: string): Record<string, unknown> {
  try {
    const { files } = JSON.parse(decodeTextFile(fs.readFileSync(path.join(dir, MANIFEST_PATH))))
    return isRecord(files) ? files : {}
  } catch {
    return {}
  }
}

/** A line for each file, so that committed output merges well. */
export function manifestText(manifest: Manifest): string {
  const lines = [...manifest].map(([file, digests]) => `${JSON.stringify(file)}:${JSON.stringify(digests)}`)
  return `{"files":{\n${lines.sort().join(',\n')}\n}}\n`
}
