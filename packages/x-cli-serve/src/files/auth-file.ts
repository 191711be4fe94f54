import fs from 'node:fs'
import type { AuthFile } from '@x-cli/runtime'
import { decodeTextFile, InputError } from '@x-cli/util'

const MAX_FILE_BYTES = 256 * 1024

export function loadAuthFile(file: string): AuthFile {
  let bytes: Buffer | undefined
  try {
    if (fs.statSync(file).size <= MAX_FILE_BYTES) bytes = fs.readFileSync(file)
  } catch (error) {
    throw new InputError(`${file}: the auth file cannot be read (${(error as NodeJS.ErrnoException).code}).`)
  }
  if (!bytes) throw new InputError(`${file}: an auth file may have at most ${MAX_FILE_BYTES} bytes.`)
  try {
    return { name: file, text: decodeTextFile(bytes) }
  } catch {
    throw new InputError(`${file}: the auth file is not UTF-8. Save it as UTF-8.`)
  }
}
