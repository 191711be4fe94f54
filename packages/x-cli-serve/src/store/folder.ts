import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { lostEntry, type Store } from '@x-cli/runtime'
import { ifPossible } from '@x-cli/util'
import { createAdder } from './counter-file.js'
import {
  appendValue,
  EXTENSION,
  formatHeader,
  formatValue,
  isLive,
  parseValues,
  readExpiry,
  readFrom,
  unless,
  withFile,
} from './entry-file.js'
import { hasExpired, removeExpired, sweep } from './sweep.js'

const { O_RDONLY, O_RDWR, O_APPEND } = fs.constants

interface OpenEntry {
  fd: number
  expiresAt: number
  timer: NodeJS.Timeout
}

const KEEP_OPEN_MS = 100

/** One file for each key, which only the user can read. Processes on one machine may share the folder. */
export function openFolderStore(root: string): Store {
  const locate = (key: string): string => path.join(root, key + EXTENSION)
  const appending = new Map<string, OpenEntry>()
  const add = createAdder()

  function withEntry<Result>(key: string, flags: number, work: (fd: number) => Result): Result | undefined {
    assertPrivate(root)
    return withFile(locate(key), flags, (fd) => (isLive(fd) ? work(fd) : undefined))
  }

  /** A run adds two lines to its journal for each write, so the file stays open for a moment. */
  function openToAppend(key: string): OpenEntry | undefined {
    assertPrivate(root)
    const fd = unless('ENOENT', () => fs.openSync(locate(key), O_RDWR | O_APPEND))
    if (fd === undefined) return undefined
    const entry = { fd, expiresAt: 0, timer: setTimeout(closeEntry, KEEP_OPEN_MS, key).unref() }
    appending.set(key, entry)
    entry.expiresAt = readExpiry(fd)
    return entry
  }

  function closeEntry(key: string): void {
    const entry = appending.get(key)
    if (!entry) return
    appending.delete(key)
    clearTimeout(entry.timer)
    ifPossible(() => fs.closeSync(entry.fd))
  }

  /** A link appears whole or not at all, and fails where the name is taken. */
  async function createFile(key: string, text: string): Promise<boolean> {
    const [file, draft] = [locate(key), path.join(root, `${randomUUID()}.draft`)]
    fs.mkdirSync(root, { recursive: true, mode: 0o700 })
    assertPrivate(root)
    await sweep(root)
    if (hasExpired(file)) await removeExpired(root, [file])
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 })
    try {
      fs.writeFileSync(draft, text, { mode: 0o600 })
      return unless('EEXIST', () => fs.linkSync(draft, file) ?? true) ?? false
    } finally {
      fs.rmSync(draft, { force: true })
    }
  }

  return {
    read: async (key) => withEntry(key, O_RDONLY, (fd) => parseValues<string>(readFrom(fd, 0))) ?? [],
    create: (key, line, lifetimeMs) => createFile(key, formatHeader(lifetimeMs) + formatValue(line)),
    async append(key, line) {
      // A process may have removed or replaced the file since it was opened.
      const kept = appending.get(key)
      if (kept && fs.fstatSync(kept.fd).nlink === 0) closeEntry(key)
      const entry = appending.get(key) ?? openToAppend(key)
      if (!entry || entry.expiresAt <= Date.now()) throw lostEntry()
      appendValue(entry.fd, line)
    },
    remove: async (key) => fs.rmSync(locate(key), { force: true }),
    list: async (folder) =>
      (unless('ENOENT', () => fs.readdirSync(path.join(root, folder))) ?? [])
        .filter((name) => name.endsWith(EXTENSION))
        .map((name) => `${folder}/${path.basename(name, EXTENSION)}`)
        .filter((key) => withEntry(key, O_RDONLY, () => true)),
    async count(key, amount, lifetimeMs) {
      const addToEntry = (): number | undefined => withEntry(key, O_RDWR | O_APPEND, (fd) => add(key, fd, amount))
      const sum = addToEntry()
      if (sum !== undefined || amount === 0) return sum ?? 0
      await createFile(key, formatHeader(lifetimeMs))
      return addToEntry() ?? amount
    },
    async close() {
      for (const key of appending.keys()) closeEntry(key)
    },
  }
}

/** Another user who made the folder first, as anybody can in /tmp, could read journals and put plans there. */
function assertPrivate(root: string): void {
  const stats = process.getuid && fs.lstatSync(root, { throwIfNoEntry: false })
  if (!stats) return
  if (stats.uid !== process.getuid?.()) throw new Error(`${root} belongs to another user.`)
  if (stats.mode & 0o077) fs.chmodSync(root, 0o700)
}
