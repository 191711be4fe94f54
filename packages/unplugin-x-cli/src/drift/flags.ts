import { UsageError } from '@x-cli/util'

export interface DriftFlags {
  drift?: boolean
  fix?: string
  rate?: number
  maxRequests?: number
  include?: string[]
  exclude?: string[]
}

const OWN_FLAGS = ['fix', 'rate', 'maxRequests', 'include', 'exclude']
const SHARED_FLAGS = ['drift', 'config', 'skill', 'baseUrl', 'auth', 'junit', 'json']

const spell = (key: string): string => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`

/** A flag that was passed over would be a limit that does not hold. `given` has those that the user typed. */
export function checkDriftFlags(files: string[], given: string[]): void {
  if (!given.includes('drift')) {
    const own = given.find((key) => OWN_FLAGS.includes(key))
    if (own) throw new UsageError(`${spell(own)} needs --drift.`)
    return
  }
  const other = given.find((key) => !OWN_FLAGS.includes(key) && !SHARED_FLAGS.includes(key))
  if (other) throw new UsageError(`${spell(other)} is for jobs, and --drift runs none.`)
  if (files.length > 0) throw new UsageError('--drift runs no job, so it takes no file. The config names the document.')
  if (!given.includes('baseUrl'))
    throw new UsageError("--drift needs --base-url. It never calls the document's own server.")
  if (given.includes('fix') && given.includes('skill'))
    throw new UsageError('--fix needs the document, so it takes the config and not --skill.')
}
