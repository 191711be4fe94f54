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
type Snapshot = ReadonlyMap<string, string>

const MISSING = 'missing'
const UNSETTLED = 'changed while it was read'
const EDITOR_FILE = /^[.#]|~$|\.(tmp|swp|bak)$|___jb_/

function takeSnapshot({ files, directories }: Inputs): Snapshot {
  return new Map([
    ...files.map((file) => [file, fileMark(file)] as const),
    ...directories.map((directory) => [directory + path.sep, directoryMark(directory)] as const),
  ])
}

const isSameSnapshot = (one: Snapshot, other: Snapshot): boolean =>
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

/** Gives a function that runs `compute` again only when one of the inputs of its last result has changed. */
export function tracked<Args extends unknown[], Result extends { inputs: Inputs }>(
  compute: (...args: Args) => Promise<Result>,
): (...args: Args) => Promise<Result> {
  let latest: { result: Result; snapshot: Snapshot } | undefined
  return async (...args) => {
    const startedAt = Date.now()
    const before = latest ? takeSnapshot(latest.result.inputs) : new Map<string, string>()
    if (latest && isSameSnapshot(before, latest.snapshot)) return latest.result
    const result = await compute(...args)
    latest = { result, snapshot: asOfStart(takeSnapshot(result.inputs), before, startedAt) }
    return result
  }
}

/** The marks as they were when the work started, so that a save during it is still seen as a change. */
function asOfStart(after: Snapshot, before: Snapshot, startedAt: number): Snapshot {
  const markAtStart = (input: string, mark: string): string =>
    before.get(input) ?? (Math.floor(statOf(input)?.ctimeMs ?? 0) > startedAt ? UNSETTLED : mark)
  return new Map([...after].map(([input, mark]) => [input, markAtStart(input, mark)]))
}
