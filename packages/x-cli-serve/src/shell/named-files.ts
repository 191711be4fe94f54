import fs from 'node:fs'
import { decodeTextFile, UsageError } from '@x-cli/util'
import { isHiddenIn, isPrivate, realPath } from '../files/uploads.js'
import type { ServeFlags } from '../flags.js'
import { privateFilesOf } from '../platform/options.js'

/** The files that a command line names with `@`. Whoever types it may read them anyway, but never the credentials. */
export interface NamedFiles {
  /** The real paths that `{"$file"}` may now open. */
  uploads: Set<string>
  upload(file: string): { $file: string }
  text(file: string): string
}

export function createNamedFiles(flags: ServeFlags): NamedFiles {
  const uploads = new Set<string>()
  const privateFiles = privateFilesOf({
    skillDir: flags.skill,
    authFile: flags.auth,
    keyFile: flags.key,
    certFile: flags.cert,
  })

  function allowed(file: string): string {
    const real = realPath(file)
    if (!real || !fs.statSync(real).isFile()) {
      throw new UsageError(`There is no file ${JSON.stringify(file)}. Write @@ for a text that begins with @.`)
    }
    if (isPrivate(real, privateFiles)) throw new UsageError(`${file} holds credentials, and is never sent.`)
    if (flags.projectFiles && isHiddenIn(flags.projectFiles, real)) {
      throw new UsageError(`${file} is a dot-file of the project or lies in a dot-folder, and is never sent.`)
    }
    return real
  }

  return {
    uploads,
    upload(file) {
      const real = allowed(file)
      uploads.add(real)
      return { $file: real }
    },
    text: (file) => textOf(fs.readFileSync(allowed(file)), file),
  }
}

export function textOf(bytes: Uint8Array, source: string): string {
  try {
    return decodeTextFile(bytes)
  } catch {
    throw new UsageError(`${source} is not UTF-8 text.`)
  }
}
