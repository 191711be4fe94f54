import fs, { type FileHandle } from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import { CallError } from '@x-cli/ir'
import type { Platform } from '@x-cli/runtime'
import { messageOf } from '@x-cli/util'

/** After this many files of one name, the next gets a random suffix, so that finding a free name stays quick. */
const NUMBERED_COPIES = 20

interface OpenFile {
  path: string
  handle: FileHandle
}

/** Saves downloads in a folder, or in a temporary one. It leaves no file behind for an empty body or a failure. */
export function createFileSaver(given: string | undefined): NonNullable<Platform['saveFile']> {
  let folder = given
  async function create(filename: string): Promise<OpenFile> {
    folder ||= await fs.mkdtemp(path.join(os.tmpdir(), 'x-cli-downloads-'))
    return createIn(path.resolve(folder), filename)
  }
  return async (content, filename) => {
    let file: OpenFile | undefined
    let size = 0
    try {
      for await (const chunk of content) {
        size += chunk.length
        file ??= await create(filename).catch(cannotSave)
        await file.handle.writeFile(chunk).catch(cannotSave)
      }
    } catch (error) {
      await file?.handle.close()
      if (file) await fs.rm(file.path, { force: true })
      throw error
    }
    await file?.handle.close()
    return file && { path: file.path, size }
  }
}

/** Never replaces a file, or writes through a link. */
async function createIn(folder: string, filename: string): Promise<OpenFile> {
  await fs.mkdir(folder, { recursive: true, mode: 0o700 })
  for (let copy = 1; ; copy++) {
    const suffix = copy > NUMBERED_COPIES ? crypto.randomUUID().slice(0, 8) : copy
    const file = path.join(folder, copy === 1 ? filename : filename.replace(/(\.tar)?\.[^.]*$|$/, `-${suffix}$&`))
    try {
      return { path: file, handle: await fs.open(file, 'wx') }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
    }
  }
}

function cannotSave(error: unknown): never {
  throw new CallError('INTERNAL_ERROR', `The download cannot be saved: ${messageOf(error)}.`)
}
