import os from 'node:os'
import path from 'node:path'
import { InputError, ifPossible } from '@x-cli/util'
import { canCreate, stateFolder } from '../files/state-folder.js'

/** It has the version of the entries' format. */
const FOLDER_NAME = 'store-v1'
const STORE_VARIABLE = 'X_CLI_STORE'

/** The variable keeps a password out of the list of processes. It is removed, since CLI tools inherit the environment. */
export function takeStoreVariable(): string | undefined {
  const location = process.env[STORE_VARIABLE]
  delete process.env[STORE_VARIABLE]
  return location || undefined
}

/** A Redis URL, or the folder for the entries. Throws an InputError. */
export function locateStore(location?: string): URL | string {
  if (location === undefined) return chooseDefaultFolder()
  const text = location.trim()
  // A mistyped URL must not become a folder with a password in its name.
  if (text !== '' && !/^(rediss?:|valkeys?:)|:\/\//i.test(text)) return path.resolve(location, FOLDER_NAME)
  const url = URL.parse(text)
  const isRedis =
    url?.hostname && /^rediss?:$/.test(url.protocol) && /^\/?\d*$/.test(url.pathname + url.search + url.hash)
  if (isRedis && ifPossible(() => decodeURIComponent(url.username + url.password)) !== undefined) return url
  throw new InputError(
    'The store must be a folder, or redis://[USER:PASSWORD@]HOST[:PORT][/DB] (rediss:// for TLS). Percent-encode the password.',
  )
}

/** Agents' sandboxes and many containers have a read-only home, and a script must still be able to write there. */
function chooseDefaultFolder(): string {
  const usual = path.join(stateFolder(), FOLDER_NAME)
  if (process.env.X_CLI_HOME || canCreate(usual)) return usual
  return path.join(os.tmpdir(), `x-cli-${process.getuid?.() ?? 'user'}-${FOLDER_NAME}`)
}
