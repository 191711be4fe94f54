import fs from 'node:fs'
import path from 'node:path'
import { ifPossible } from '@x-cli/util'
import { EXTENSION, isLive, withFile } from './entry-file.js'

const HOUR_MS = 3_600_000
const LOCK = { stale: 5000, realpath: false, retries: { retries: 400, factor: 1, minTimeout: 20 }, onCompromised() {} }

export const hasExpired = (file: string): boolean => withFile(file, fs.constants.O_RDONLY, isLive) === false

/** Without the lock, a slow process could remove the entry that another has just made in the expired one's place. */
export async function removeExpired(root: string, files: string[]): Promise<void> {
  if (files.length === 0) return
  const { default: lockfile } = await import('proper-lockfile')
  const release = await lockfile.lock(path.join(root, '.expiry'), LOCK)
  try {
    for (const file of files) if (hasExpired(file)) fs.rmSync(file, { force: true })
  } finally {
    await release()
  }
}

const isOld = (file: string): boolean =>
  (fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < Date.now() - HOUR_MS

/** Once an hour, removes expired entries, empty folders and the drafts that killed processes left. */
export async function sweep(root: string): Promise<void> {
  const stamp = path.join(root, '.swept')
  if (!isOld(stamp)) return
  // A full disk is when a sweep is needed most.
  ifPossible(() => fs.writeFileSync(stamp, new Date().toISOString(), { mode: 0o600 }))
  const expired: string[] = []
  for (const name of await fs.promises.readdir(root, { recursive: true })) {
    const file = path.join(root, name)
    if (name.endsWith(EXTENSION)) {
      if (hasExpired(file)) expired.push(file)
    } else if (isOld(file)) ifPossible(() => (name.endsWith('.draft') ? fs.rmSync(file) : fs.rmdirSync(file)))
  }
  await removeExpired(root, expired)
}
