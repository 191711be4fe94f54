import { errorCode, pause } from './disk.js'

const BUSY_CODES = new Set(['EPERM', 'EACCES', 'EBUSY'])
/** About five seconds in all. */
const PAUSES_MS = [10, 20, 40, 80, 160, 320, 640, 1280, 2560]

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
