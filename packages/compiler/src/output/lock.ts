// Writing is synchronous, so no timer can keep a lock fresh, as lock libraries do. The holder renews it as it goes.

import fs from 'node:fs'
import os from 'node:os'
import { threadId } from 'node:worker_threads'
import { InputError, ifPossible } from '@x-cli/util'
import { errorCode, pause } from './disk.js'

/** How long a lock may go without renewal. */
const PATIENCE_MS = {
  /** A lock is empty only between its creation and its first write. */
  unsigned: 1000,
  /** Its holder is on another machine, or in another container. */
  unknown: 30_000,
  /** Its holder may be suspended. It may also have died and left its id to another process. */
  running: 600_000,
}
const RENEW_EVERY_MS = 1000
const POLL_MS = 20

export interface Lock {
  /** To be called often. Throws if the lock was taken away. */
  renew(): void
  release(): void
}

/** Waits until no other process or thread holds the lock file. */
export function acquireLock(file: string): Lock {
  while (!tryLock(file)) {
    if (isAbandoned(file)) fs.rmSync(file, { force: true })
    else pause(POLL_MS)
  }
  let renewedAt = Date.now()
  return {
    renew() {
      if (Math.abs(Date.now() - renewedAt) < RENEW_EVERY_MS) return
      if (readHolder(file) !== signature())
        throw new InputError(`Another build took ${file} while this one stood still.`)
      renewedAt = Date.now()
      fs.utimesSync(file, new Date(renewedAt), new Date(renewedAt))
    },
    release() {
      if (readHolder(file) === signature()) fs.rmSync(file, { force: true })
    },
  }
}

const signature = (): string => `${process.pid} ${threadId} ${os.hostname()}`

const readHolder = (file: string): string | undefined => ifPossible(() => fs.readFileSync(file, 'utf8'))

function tryLock(file: string): boolean {
  try {
    fs.writeFileSync(file, signature(), { flag: 'wx' })
    return true
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false
    if (readHolder(file) === '') fs.rmSync(file, { force: true })
    throw error
  }
}

function isAbandoned(file: string): boolean {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false })
  if (!stats) return false
  const age = Math.abs(Date.now() - stats.mtimeMs)
  if (stats.size === 0) return age > PATIENCE_MS.unsigned
  const holder = readHolder(file) ?? ''
  // A thread holds one lock at a time, so our own signature is that of an earlier process with our id.
  if (holder === signature()) return true
  const [pid, , host] = holder.split(' ')
  if (host !== os.hostname()) return age > PATIENCE_MS.unknown
  return !isRunning(Number(pid)) || age > PATIENCE_MS.running
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return errorCode(error) === 'EPERM'
  }
}
