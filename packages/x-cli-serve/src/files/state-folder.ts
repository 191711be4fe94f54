import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'

/** What differs from one user's machine to another's. Tests give that of a system which they do not run on. */
export interface Machine {
  platform: NodeJS.Platform
  env: Record<string, string | undefined>
  home: string
}

export const thisMachine = (): Machine => ({ platform: process.platform, env: process.env, home: os.homedir() })

export const pathsOf = (platform: NodeJS.Platform): path.PlatformPath =>
  platform === 'win32' ? path.win32 : path.posix

/** The variables that move the state folder. A server must be given them to find what a command stored. */
export const STATE_VARIABLES = ['X_CLI_HOME', 'XDG_STATE_HOME']

/** Where x-cli keeps what outlives a build, such as logins. The folder may not exist yet. */
export function stateFolder({ platform, env, home }: Machine = thisMachine()): string {
  const { isAbsolute, join, resolve } = pathsOf(platform)
  if (env.X_CLI_HOME) return resolve(env.X_CLI_HOME)
  if (platform === 'win32') return join(env.LOCALAPPDATA || join(home, 'AppData/Local'), 'x-cli')
  if (platform === 'darwin') return join(home, 'Library/Application Support/x-cli')
  // The XDG standard has a relative path ignored.
  return join(
    env.XDG_STATE_HOME && isAbsolute(env.XDG_STATE_HOME) ? env.XDG_STATE_HOME : join(home, '.local/state'),
    'x-cli',
  )
}

export function canCreate(folder: string): boolean {
  if (!fs.existsSync(folder)) return path.dirname(folder) !== folder && canCreate(path.dirname(folder))
  try {
    fs.accessSync(folder, fs.constants.W_OK)
    return fs.statSync(folder).isDirectory()
  } catch {
    return false
  }
}
