import fs from 'node:fs'
import path from 'node:path'
import { LOGIN_PATH } from '@x-cli/ir'
import type { CatalogueOptions } from '@x-cli/runtime'
import { loadAuthFile } from '../files/auth-file.js'
import { openCallLog } from '../files/call-log.js'
import { createFileSaver } from '../files/downloads.js'
import { stateFolder } from '../files/state-folder.js'
import { createFileOpener } from '../files/uploads.js'
import { openTokenStore } from '../login/token-store.js'
import { loadTls, type TlsFiles } from '../network/tls.js'
import { locateStore } from '../store/location.js'
import { loadRedisClient, openStore } from '../store/open.js'
import { nodePlatform } from './platform.js'

/** The runtime's options, with paths where it takes contents. */
export interface NodeOptions extends Omit<CatalogueOptions, 'platform' | 'auth' | 'logRequest' | 'store'>, TlsFiles {
  /** The skill's folder, where `auth.yaml` and helper scripts may lie. */
  skillDir?: string
  authFile?: string
  /** The folders in which `$file` may read. */
  files?: string[]
  /** One more, without its dot-files and dot-folders. */
  projectFiles?: string
  /** Single files that it may read too, by their real paths. */
  namedFiles?: ReadonlySet<string>
  /** How long a person may take to log in. Without it, nobody can log in through this process. */
  loginTimeoutMs?: number
  /** Where downloads go. `false` returns them as base64, for a caller on another machine. */
  downloads?: string | false
  /** A folder or a Redis URL. Default: the state folder. */
  store?: string
  /** Appends a redacted JSON line for each request. */
  logFile?: string
  /** Appends a JSON line for each call. */
  auditFile?: string
}

/** Reads what the options name. Throws an InputError for a bad file. */
export async function resolveOptions(options: NodeOptions): Promise<CatalogueOptions> {
  const { files = [], projectFiles, namedFiles, downloads, logFile } = options
  // The recipe is the last resort, so that a token on the command line needs none of its variables.
  const recipe = options.authBearer?.length ? undefined : authFileIn(options.skillDir, LOGIN_PATH)
  const authFile = options.authFile ?? authFileIn(options.skillDir) ?? recipe
  const tls = await loadTls(options)
  // A missing client should stop the start, not the first write.
  if (locateStore(options.store) instanceof URL) await loadRedisClient()
  const { loginTimeoutMs } = options
  const opensFiles = files.length > 0 || projectFiles || namedFiles
  return {
    env: process.env,
    ...options,
    auth: authFile === undefined || options.mock ? undefined : { file: loadAuthFile(authFile) },
    store: openStore(options.store),
    logRequest: logFile ? openCallLog(logFile) : undefined,
    audit: options.auditFile ? openCallLog(options.auditFile) : undefined,
    platform: {
      ...nodePlatform(tls, options.skillDir),
      tokenStore: openTokenStore(tls),
      beginLogin: loginTimeoutMs
        ? async (...args) => (await import('../login/flows.js')).beginLoginWithin(loginTimeoutMs)(...args)
        : undefined,
      openFile: opensFiles ? createFileOpener({ files, projectFiles, namedFiles }, privateFilesOf(options)) : undefined,
      saveFile: downloads === false ? undefined : createFileSaver(downloads),
    },
  }
}

/** Where credentials and other callers' data lie: the auth file, the client's key, the state folder and the store. */
export const privateFilesOf = ({ authFile, skillDir, keyFile, certFile, store }: NodeOptions): string[] =>
  [authFile, authFileIn(skillDir), keyFile ?? certFile, stateFolder(), locateStore(store)].filter(
    (file) => typeof file === 'string',
  )

function authFileIn(skillDir: string | undefined, name = 'auth.yaml'): string | undefined {
  const file = skillDir && path.join(skillDir, name)
  return file && fs.existsSync(file) ? file : undefined
}
