import fs from 'node:fs'
import path from 'node:path'

const BUSY_CODES = new Set(['EPERM', 'EACCES', 'EBUSY'])
/** About five seconds in all. */
const PAUSES_MS = [10, 20, 40, 80, 160, 320, 640, 1280, 2560]

/** What lies at a path: a file's bytes, nothing, or something that the writer must not go through or replace. */
export type Found = { bytes: Buffer } | { obstacle: string } | undefined

let lastBuffer: WeakRef<Buffer> | undefined

/** Fresh memory for each file would cost more than reading it. */
function readIntoSharedBuffer(file: string, size: number): Buffer {
  let buffer = lastBuffer?.deref()
  if (!buffer || buffer.length <= size) {
    buffer = Buffer.allocUnsafeSlow(size * 2 + 1)
    lastBuffer = new WeakRef(buffer)
  }
  const descriptor = fs.openSync(file, 'r')
  try {
    const length = fs.readSync(descriptor, buffer)
    // The file is being changed, or the system gave only a part.
    return length === size ? buffer.subarray(0, size) : fs.readFileSync(file)
  } finally {
    fs.closeSync(descriptor)
  }
}

/** Looks at paths inside a folder without following symbolic links. The next look overwrites a file's bytes. */
export function createDiskReader(dir: string, onFile: () => void): (file: string) => Found {
  const folders = new Map<string, Found | 'folder'>([['.', 'folder']])

  function folderAt(folder: string): Found | 'folder' {
    if (!folders.has(folder)) folders.set(folder, look(folder, true))
    return folders.get(folder)
  }

  function look(file: string, wantsFolder: boolean): Found | 'folder' {
    const parent = folderAt(path.posix.dirname(file))
    if (parent !== 'folder') return parent
    onFile()
    const absolute = dir + path.sep + file
    const stats = fs.lstatSync(absolute, { throwIfNoEntry: false })
    if (!stats) return undefined
    if (wantsFolder) return stats.isDirectory() ? 'folder' : { obstacle: file }
    return stats.isFile() ? { bytes: readIntoSharedBuffer(absolute, stats.size) } : { obstacle: file }
  }

  return (file) => look(file, false) as Found
}

/** The bytes with LF line ends, as they were before Git checked them out on Windows. */
export const withUnixLineEnds = (bytes: Buffer): Buffer =>
  bytes.includes('\r\n') ? Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1') : bytes

/** Removes the folder of a deleted file, and those above it inside `dir`, as far as they are empty. */
export function pruneFolders(dir: string, file: string): void {
  try {
    for (let folder = path.posix.dirname(file); folder !== '.'; folder = path.posix.dirname(folder)) {
      fs.rmdirSync(path.join(dir, folder))
    }
  } catch {
    // It still holds something.
  }
}

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code

export function pause(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)
}

/** Windows refuses to replace or remove a file that a virus scanner, an indexer or a server has open for a moment. */
export function retryWhileBusy(operation: () => void, platform = process.platform, wait = pause): void {
  for (const ms of platform === 'win32' ? PAUSES_MS : []) {
    try {
      operation()
      return
    } catch (error) {
      if (!BUSY_CODES.has(errorCode(error) ?? '')) throw error
      wait(ms)
    }
  }
  operation()
}
