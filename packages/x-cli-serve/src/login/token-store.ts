import fs from 'node:fs'
import path from 'node:path'
import { CallError } from '@x-cli/ir'
import type { TokenStore } from '@x-cli/runtime'
import { messageOf } from '@x-cli/util'
import { canCreate, stateFolder } from '../files/state-folder.js'
import type { TlsSettings } from '../network/tls.js'
import { digest, writePrivate } from './private-file.js'

/** Its holder renews a lock every second, so one that is this old has lost its owner. */
const LOCK = {
  stale: 6000,
  update: 1000,
  realpath: false,
  retries: { forever: true, factor: 1, minTimeout: 40, maxRetryTime: 120_000 },
}

/** One file for each login, which only the user can read. Undefined where the state folder cannot be written. */
export function openTokenStore(tls: TlsSettings): TokenStore | undefined {
  const folder = path.join(stateFolder(), 'logins')
  if (!canCreate(folder)) return undefined
  const stemOf = (key: string): string => path.join(folder, digest(key))
  return {
    read: (key) => fs.promises.readFile(`${stemOf(key)}.json`, 'utf8').catch(() => undefined),
    async write(key, text) {
      if (text === undefined) fs.rmSync(`${stemOf(key)}.json`, { force: true })
      else await writePrivate(`${stemOf(key)}.json`, text)
      fs.rmSync(`${stemOf(key)}.reply`, { force: true })
    },
    async withLock(key, work) {
      const { default: lockfile } = await import('proper-lockfile')
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
      const release = await lockfile.lock(stemOf(key), { ...LOCK, onCompromised() {} }).catch((error) => {
        throw new CallError('AUTH_FAILED', `The logins in ${folder} cannot be locked: ${messageOf(error)}.`)
      })
      try {
        return await work()
      } finally {
        await release().catch(() => {})
      }
    },
    async sendOnce(key, request, timeoutMs) {
      const { sendDetached } = await import('./detached.js')
      return sendDetached({ file: `${stemOf(key)}.reply`, request, timeoutMs, tls })
    },
  }
}
