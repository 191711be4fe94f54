import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { lostEntry, type Store } from '@x-cli/runtime'
import {
  appendValue,
  EXTENSION,
  formatHeader,
  formatValue,
  isLive,
  readValues,
  unless,
  withFile,
} from './entry-file.js'
import { hasExpired, removeExpired, sweep } from './sweep.js'

const { O_RDONLY, O_RDWR, O_APPEND } = fs.constants

/** An amount, and an id by which its process finds it among those of the others. */
type Addition = [amount: number, id: string]

/** One file for each key, which only the user can read. Processes on one machine may share the folder. */
export function openFolderStore(root: string): Store {
  const locate = (key: string): string => path.join(root, key + EXTENSION)

  function withEntry<Result>(key: string, flags: number, work: (fd: number) => Result): Result | undefined {
    assertPrivate(root)
    return withFile(locate(key), flags, (fd) => (isLive(fd) ? work(fd) : undefined))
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

  function add(fd: number, amount: number): number {
    const id = randomUUID().slice(-12)
    if (amount !== 0) appendValue(fd, [amount, id])
    let sum = 0
    for (const addition of readValues<Addition>(fd)) {
      sum += addition[0]
      if (addition[1] === id) break
    }
    return sum
  }

  return {
    read: async (key) => withEntry(key, O_RDONLY, readValues<string>) ?? [],
    create: (key, line, lifetimeMs) => createFile(key, formatHeader(lifetimeMs) + formatValue(line)),
    async append(key, line) {
      if (!withEntry(key, O_RDWR | O_APPEND, (fd) => appendValue(fd, line))) throw lostEntry()
    },
    remove: async (key) => fs.rmSync(locate(key), { force: true }),
    list: async (folder) =>
      (unless('ENOENT', () => fs.readdirSync(path.join(root, folder))) ?? [])
        .filter((name) => name.endsWith(EXTENSION))
        .map((name) => `${folder}/${path.basename(name, EXTENSION)}`)
        .filter((key) => withEntry(key, O_RDONLY, () => true)),
    async count(key, amount, lifetimeMs) {
      const addToEntry = (): number | undefined => withEntry(key, O_RDWR | O_APPEND, (fd) => add(fd, amount))
      const sum = addToEntry()
      if (sum !== undefined || amount === 0) return sum ?? 0
      await createFile(key, formatHeader(lifetimeMs))
      return addToEntry() ?? amount
    },
    async close() {},
  }
}

/** Another user who made the folder first, as anybody can in /tmp, could read journals and put plans there. */
function assertPrivate(root: string): void {
  const stats = process.getuid && fs.lstatSync(root, { throwIfNoEntry: false })
  if (!stats) return
  if (stats.uid !== process.getuid?.()) throw new Error(`${root} belongs to another user.`)
  if (stats.mode & 0o077) fs.chmodSync(root, 0o700)
}
