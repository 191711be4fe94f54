// Several projects may share an output folder. Its index says whose each skill folder is, so that a project removes
// its own renamed skills and dropped formats, and nobody else's.
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { pathKey } from '../output/file-names.js'
import { readStateFile } from '../output/manifest.js'
import type { Target } from './layout.js'

const INDEX_PATH = '.x-cli/folders.json'
const SKILL_FOLDER = /^[\p{L}\p{N}_-]+\/[\w-]+$/u

/** A digest, since an owner may be a path of this machine or a URL with a token. */
const markOf = (owner: string): string => createHash('sha256').update(owner).digest('hex').slice(0, 12)

const keyOf = (outDir: string, dir: string): string => path.relative(outDir, dir).replaceAll(path.sep, '/')

/** An empty target for each folder that the owner wrote earlier and no longer has. */
export function abandonedTargets(outDir: string, owners: string[], current: Target[]): Target[] {
  const kept = new Set(current.map(({ dir }) => pathKey(keyOf(outDir, dir))))
  const marks: unknown[] = owners.map(markOf)
  return Object.entries(readIndex(outDir))
    .filter(([key, mark]) => marks.includes(mark) && SKILL_FOLDER.test(key) && !kept.has(pathKey(key)))
    .map(([key]) => ({ dir: path.join(outDir, key), files: [] }))
}

/** Records the targets that have files as the owner's, and forgets the empty ones. */
export function recordFolders(outDir: string, owner: string, targets: Target[]): void {
  const index = readIndex(outDir)
  const before = JSON.stringify(index)
  for (const { dir, files } of targets) index[keyOf(outDir, dir)] = files.length > 0 ? markOf(owner) : undefined
  if (JSON.stringify(index) === before) return
  const file = path.join(outDir, INDEX_PATH)
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(file, `${JSON.stringify(index, Object.keys(index).sort(), 2)}\n`)
}

/** Without a readable index nothing is known to be ours, so nothing is removed. */
const readIndex = (outDir: string): Record<string, unknown> => readStateFile(path.join(outDir, INDEX_PATH))
