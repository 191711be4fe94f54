import fs from 'node:fs'
import path from 'node:path'
import { CallError } from '@x-cli/ir'
import { InputError } from '@x-cli/util'

/**
 * Opens the files that `{"$file"}` arguments name, inside the given folders. `privateFiles` hold the server's own
 * credentials, and are refused wherever they lie.
 */
export function createFileOpener(given: string[], privateFiles: string[]): (file: string) => Promise<File> {
  const folders = given.map(realFolder)
  return async (file) => new File([await fs.openAsBlob(allowedPath(file, folders, privateFiles))], path.basename(file))
}

/** What lies outside and what does not exist get one answer, so that a caller cannot probe the disk. */
function allowedPath(given: string, folders: string[], privateFiles: string[]): string {
  const file = [...folders, '.']
    .map((folder) => realPath(path.resolve(folder, given)))
    .find((real) => real && folders.some((folder) => real.startsWith(path.join(folder, path.sep))))
  const shown = JSON.stringify(given)
  if (!file || !fs.statSync(file).isFile()) {
    throw refusal(`$file ${shown} is not a file inside the folders that --files allows: ${folders.join(', ')}`)
  }
  if (privateFiles.some((hidden) => realPath(hidden) === file)) {
    throw refusal(`$file ${shown} holds this server's credentials, and is never sent.`)
  }
  try {
    fs.accessSync(file, fs.constants.R_OK)
  } catch {
    throw refusal(`$file ${shown} cannot be read: permission is denied.`)
  }
  return file
}

function realPath(file: string): string | undefined {
  try {
    return fs.realpathSync.native(file)
  } catch {
    return undefined
  }
}

function realFolder(folder: string): string {
  const real = realPath(folder)
  if (!real || !fs.statSync(real).isDirectory()) throw new InputError(`--files ${folder}: no such folder.`)
  return real
}

const refusal = (message: string): CallError => new CallError('INVALID_ARGUMENTS', message)
