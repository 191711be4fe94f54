// Tells whether a compilation's sources have changed, without reading them.
import fs from 'node:fs'
import path from 'node:path'

/** Absolute paths of all that was read or looked for. */
export interface Inputs {
  files: string[]
  directories: string[]
}

/** A mark for each input, which changes when the input does. */
export type Snapshot = ReadonlyMap<string, string>

const MISSING = 'missing'
const UNSETTLED = 'changed while it was read'
const EDITOR_FILE = /^[.#]|~$|\.(tmp|swp|bak)$|___jb_/

/** `isOurs` names entries of a folder that we made ourselves. */
export function takeSnapshot({ files, directories }: Inputs, isOurs: (entry: string) => boolean): Snapshot {
  return new Map([
    ...files.map((file) => [file, fileMark(file)] as const),
    ...directories.map((directory) => [directory + path.sep, directoryMark(directory, isOurs)] as const),
  ])
}

export const isSameSnapshot = (one: Snapshot, other: Snapshot): boolean =>
  one.size === other.size && [...one].every(([input, mark]) => other.get(input) === mark)

/** The marks as they were when a compilation started, so that a save during it is still seen as a change. */
export function asOfStart(after: Snapshot, before: Snapshot, startedAt: number): Snapshot {
  const markAtStart = (input: string, mark: string): string => {
    const changedAt = statOf(input)?.ctimeMs ?? 0
    return before.get(input) ?? (changedAt > startedAt + 1 ? UNSETTLED : mark)
  }
  return new Map([...after].map(([input, mark]) => [input, markAtStart(input, mark)]))
}

export function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false })
  } catch {
    return undefined
  }
}

function fileMark(file: string): string {
  const stats = statOf(file)
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : MISSING
}

function directoryMark(directory: string, isOurs: (entry: string) => boolean): string {
  try {
    const names = fs.readdirSync(directory)
    return names.filter((name) => !EDITOR_FILE.test(name) && !isOurs(path.join(directory, name))).join('/')
  } catch {
    return MISSING
  }
}
