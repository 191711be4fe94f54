import fs from 'node:fs'
import path from 'node:path'
import { decodeTextFile, didYouMean, ifPossible, messageOf } from '@x-cli/util'
import { SourceError } from '../problems/problem.js'
import { MAX_FILE_BYTES } from './limits.js'
import { observe } from './observe.js'

/** Throws a SourceError that says why a file cannot be read. */
export function readText(file: string): string {
  return decodeText(readBytes(file), file)
}

export const readBytes = (file: string): Buffer => observe('bytes', [file], () => readWholeFile(file))

/** What lies at a path, after any link. */
export const findKind = (file: string): 'file' | 'folder' | 'other' | undefined =>
  observe('kind', [file], () => {
    const stats = ifPossible(() => fs.statSync(file, { throwIfNoEntry: false }))
    return stats && (stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'other')
  })

/** A file may be reached through a link, or in another letter case. */
export const realPath = (file: string): string =>
  observe('real-path', [file], () => ifPossible(() => fs.realpathSync.native(file)) ?? file)

/** The files in which a bundler may pass options to the plugin. */
export const listBundlerConfigs = (root: string): string[] =>
  observe('bundler-configs', [root], () =>
    fs
      .readdirSync(root)
      .filter((name) => /\.config\.[cm]?[jt]s$/.test(name))
      .sort()
      .map((name) => path.join(root, name)),
  )

function readWholeFile(file: string): Buffer {
  try {
    const stats = fs.statSync(file)
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file')
    if (stats.size <= MAX_FILE_BYTES) return fs.readFileSync(file)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') throw missingFile(file)
    throw new SourceError('unreadable-file', `Cannot read ${file}: ${messageOf(error)}.`)
  }
  throw tooLarge(file)
}

export function missingFile(file: string): SourceError {
  const neighbours = ifPossible(() => fs.readdirSync(path.dirname(file))) ?? []
  return new SourceError('file-not-found', `There is no file ${file}.${didYouMean(path.basename(file), neighbours)}`)
}

export const tooLarge = (file: string): SourceError =>
  new SourceError('too-large', `${file} is larger than the limit of ${MAX_FILE_BYTES / 2 ** 20} MiB.`)

export function decodeText(bytes: Uint8Array, file: string): string {
  try {
    return decodeTextFile(bytes)
  } catch {
    throw new SourceError('bad-encoding', 'This file is not UTF-8 text. Save it as UTF-8.', { file, pointer: [] })
  }
}
