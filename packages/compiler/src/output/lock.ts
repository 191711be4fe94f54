import fs from 'node:fs'
import os from 'node:os'
import { threadId } from 'node:worker_threads'

/** No build writes for this long, so an older lock was left by one that died. */
const ABANDONED_AFTER_MS = 30_000
/** A lock is empty only between its creation and its first write. */
const UNSIGNED_AFTER_MS = 1000
const POLL_MS = 20

/** Runs `work` while no other process or thread holds the lock file. */
export function withLock<Result>(file: string, work: () => Result): Result {
  while (!tryLock(file)) {
    if (isAbandoned(file)) fs.rmSync(file, { force: true })
    else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS)
  }
  try {
    return work()
  } finally {
    fs.rmSync(file, { force: true })
  }
}

const signature = (): string => `${process.pid} ${threadId} ${os.hostname()}`

function tryLock(file: string): boolean {
  try {
    fs.writeFileSync(file, signature(), { flag: 'wx' })
    return true
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false
    fs.rmSync(file, { force: true })
    throw error
  }
}

function isAbandoned(file: string): boolean {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false })
  if (!stats) return false
  const age = Math.abs(Date.now() - stats.mtimeMs)
  if (age > (stats.size > 0 ? ABANDONED_AFTER_MS : UNSIGNED_AFTER_MS)) return true
  try {
    const owner = fs.readFileSync(file, 'utf8')
    const [pid, , host] = owner.split(' ')
    if (host === os.hostname()) process.kill(Number(pid), 0)
    // Writing is synchronous, so our own signature is that of an earlier process with our id.
    return owner === signature()
  } catch (error) {
    return errorCode(error) === 'ESRCH'
  }
}

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code
