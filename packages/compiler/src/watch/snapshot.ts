// Tells whether a compilation's sources have changed, without reading them.

import fs from 'node:fs'
import path from 'node:path'
import { ifPossible } from '@x-cli/util'
import { STATE_DIR } from '../output/manifest.js'

/** Absolute paths of all that was read or looked for. */
export interface Inputs {
  files: string[]
  directories: string[]
}

/** A mark for each input, which changes when the input does. */
export type Snapshot = ReadonlyMap<string, string>

const MISSING = 'missing'
const EDITOR_FILE = /^[.#]|~$|\.(tmp|swp|bak)$|___jb_/

export function takeSnapshot({ files, directories }: Inputs): Snapshot {
  return new Map([
    ...files.map((file) => [file, fileMark(file)] as const),
    ...directories.map((directory) => [directory + path.sep, directoryMark(directory)] as const),
  ])
}

export const isSameSnapshot = (one: Snapshot, other: Snapshot): boolean =>
  one.size === other.size && [...one].every(([input, mark]) => other.get(input) === mark)

export const statOf = (file: string): fs.Stats | undefined =>
  ifPossible(() => fs.statSync(file, { throwIfNoEntry: false }))

function fileMark(file: string): string {
  const stats = statOf(file)
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : MISSING
}

function directoryMark(directory: string): string {
  const isOurOutput = (entry: fs.Dirent): boolean =>
    entry.isDirectory() && fs.existsSync(path.join(directory, entry.name, STATE_DIR))
  const entries = ifPossible(() => fs.readdirSync(directory, { withFileTypes: true }))
  const kept = entries?.filter((entry) => !EDITOR_FILE.test(entry.name) && !isOurOutput(entry))
  return kept?.map(({ name }) => name).join('/') ?? MISSING
}
