import fs from 'node:fs'
import path from 'node:path'
import { decodeTextFile, InputError, ifPossible, isRecord } from '@x-cli/util'
import type { ServeFlags } from '../flags.js'

/** Where `x install` notes, in its copy of a skill, how that was set up. */
export const INSTALLATION_PATH = '.x-cli/install.json'

export type InstalledFlags = Pick<ServeFlags, 'auth' | 'readOnly' | 'mock' | 'projectFiles'>

export interface Installation {
  /** The folder that the copy was made from, and that it follows. A skill that was handed over has none. */
  source?: string
  /** By API; under the empty name for a skill with one. The copy's IR has them already. */
  baseUrls: Record<string, string>
  flags: InstalledFlags
}

/** Undefined for a skill that `x install` did not write. A damaged note is an error, since it may say "read-only". */
export function readInstallation(dir: string): Installation | undefined {
  const file = path.join(dir, INSTALLATION_PATH)
  if (!fs.existsSync(file)) return undefined
  const { source, baseUrls, flags } = ifPossible(() => JSON.parse(decodeTextFile(fs.readFileSync(file)))) ?? {}
  if (typeof (source ?? '') !== 'string' || !isRecord(baseUrls) || !isRecord(flags))
    throw new InputError(`${file} is damaged. Run x install again.`)
  const { auth, readOnly, mock, projectFiles } = flags as InstalledFlags
  return { source, baseUrls: baseUrls as Installation['baseUrls'], flags: { auth, readOnly, mock, projectFiles } }
}
