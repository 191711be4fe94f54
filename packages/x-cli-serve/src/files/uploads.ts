import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { CallError } from '@x-cli/ir'
import { InputError, ifPossible } from '@x-cli/util'
import { pathsOf } from './state-folder.js'

interface Folder {
  dir: string
  /** A project's secrets lie in `.env`, `.git` and the like. */
  hidesDotFiles: boolean
}

/** A skill's own credentials may lie in the project too, where a build or an install put that skill. */
const AUTH_FILE = /^auth\.yaml$/i

/**
 * Opens the files that `{"$file"}` arguments name, inside the given folders. `privateFiles` hold the server's own
 * credentials, and are refused wherever they lie.
 */
export function createFileOpener(
  { files, projectFiles, namedFiles }: { files: string[]; projectFiles?: string; namedFiles?: ReadonlySet<string> },
  privateFiles: string[],
): (file: string) => Promise<File> {
  const folders = [
    ...files.map((dir) => ({ dir: realFolder(dir), hidesDotFiles: false })),
    ...projectFolder(projectFiles).map((dir) => ({ dir, hidesDotFiles: true })),
  ]
  return async (file) => {
    const allowed = namedFiles?.has(file) ? file : allowedPath(file, folders, privateFiles)
    return Object.assign(new File([await fs.openAsBlob(allowed)], path.basename(file)), { path: allowed })
  }
}

/** Some hosts start a server in the home folder, or above it. That is no project. */
function projectFolder(given: string | undefined): string[] {
  const dir = given && realPath(given)
  const holdsHome = dir && namesBelow(dir, realPath(os.homedir()) ?? os.homedir())
  return !dir || (holdsHome && !path.isAbsolute(given)) ? [] : [dir]
}

/** The names that lead from a folder to a file, or undefined if that lies elsewhere, as on another drive. */
export function namesBelow(dir: string, file: string, platform = process.platform): string[] | undefined {
  const { relative, isAbsolute, sep } = pathsOf(platform)
  const way = relative(dir, file)
  return isAbsolute(way) || way.split(sep)[0] === '..' ? undefined : way.split(sep)
}

function allows({ dir, hidesDotFiles }: Folder, file: string): boolean {
  const names = namesBelow(dir, file)
  return !!names && !(hidesDotFiles && names.some((name) => name.startsWith('.') || AUTH_FILE.test(name)))
}

/** Whether a real path is one of a project's dot-files, or lies in one of its dot-folders. */
export const isHiddenIn = (project: string, file: string): boolean =>
  projectFolder(project).some((dir) => namesBelow(dir, file) && !allows({ dir, hidesDotFiles: true }, file))

/** Whether a real path is one of the given files, or lies in one of the given folders. */
export const isPrivate = (file: string, privateFiles: string[]): boolean =>
  privateFiles.some((hidden) => namesBelow(realPath(hidden) ?? path.resolve(hidden), file))

/** What lies outside and what does not exist get one answer, so that a caller cannot probe the disk. */
function allowedPath(given: string, folders: Folder[], privateFiles: string[]): string {
  const file = [...folders.map(({ dir }) => dir), '.']
    .map((dir) => realPath(path.resolve(dir, given)))
    .find((real) => real && folders.some((folder) => allows(folder, real)))
  const shown = JSON.stringify(given)
  if (!file || !fs.statSync(file).isFile()) {
    const listed = folders.map(({ dir, hidesDotFiles }) =>
      hidesDotFiles ? `${dir} (no dot-files or dot-folders)` : dir,
    )
    const allowed = listed.join(', ') || 'none, since the server was not started in a project'
    throw refusal(`$file ${shown} is not a file inside the folders that --files allows: ${allowed}`)
  }
  if (isPrivate(file, privateFiles)) {
    throw refusal(`$file ${shown} holds this server's credentials, and is never sent.`)
  }
  try {
    fs.accessSync(file, fs.constants.R_OK)
  } catch {
    throw refusal(`$file ${shown} cannot be read: permission is denied.`)
  }
  return file
}

export const realPath = (file: string): string | undefined => ifPossible(() => fs.realpathSync.native(file))

function realFolder(folder: string): string {
  const real = realPath(folder)
  if (!real || !fs.statSync(real).isDirectory()) throw new InputError(`--files ${folder}: no such folder.`)
  return real
}

const refusal = (message: string): CallError => new CallError('INVALID_ARGUMENTS', message)
