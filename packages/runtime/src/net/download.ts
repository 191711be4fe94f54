import fs, { type FileHandle } from 'node:fs/promises'
import os from 'node:os'
import path from 'node:path'
import type { Readable } from 'node:stream'
import { CallError } from '@x-cli/ir'
import { messageOf } from '@x-cli/util'
import { essenceOf } from '@x-cli/wire'
import type { Reply } from '../core/types.js'
import { readBytes, tooLarge } from './body.js'
import { downloadName } from './download-name.js'

const MAX_DOWNLOAD_BYTES = 1024 ** 3
const MAX_IMAGE_BYTES = 1024 ** 2
/** What the model APIs accept. */
const SHOWN_IMAGE = /^image\/(png|jpeg|gif|webp)$/
/** After this many files of one name, the next gets a random suffix, so that finding a free name stays quick. */
const NUMBERED_COPIES = 20

type Received = Pick<Reply, 'body' | 'image'>

/** Takes the replies that are files. */
export class Downloads {
  readonly #folder: string | false | undefined
  readonly #maxReplyBytes: number
  #temporary: string | undefined

  constructor(folder: string | false | undefined, maxReplyBytes: number) {
    this.#folder = folder
    this.#maxReplyBytes = maxReplyBytes
  }

  async receive(body: Readable, headers: Record<string, string>, target: string): Promise<Received> {
    const type = essenceOf(headers['content-type'] ?? '') || 'application/octet-stream'
    const filename = await downloadName(headers['content-disposition'], target, type)
    if (this.#folder === false) {
      const bytes = await readBytes(body, this.#maxReplyBytes)
      if (bytes.length === 0) return { body: null }
      const base64 = bytes.toString('base64')
      const image = isShown(type, bytes.length) ? { base64, mimeType: type } : undefined
      return { body: { filename, size: bytes.length, type, base64 }, image }
    }
    const saved = await this.#save(body, filename)
    if (!saved) return { body: null }
    const base64 = isShown(type, saved.size) && (await fs.readFile(saved.path, 'base64'))
    return { body: { ...saved, type }, image: base64 ? { base64, mimeType: type } : undefined }
  }

  /** Leaves no file behind for an empty body or a failure. */
  async #save(body: Readable, filename: string): Promise<{ path: string; size: number } | undefined> {
    const maxBytes = Math.max(MAX_DOWNLOAD_BYTES, this.#maxReplyBytes)
    let file: { path: string; handle: FileHandle } | undefined
    let size = 0
    try {
      for await (const chunk of body as AsyncIterable<Buffer>) {
        size += chunk.length
        if (size > maxBytes) throw tooLarge(maxBytes)
        file ??= await this.#create(filename).catch(cannotSave)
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

  /** Never replaces a file, or writes through a link. */
  async #create(filename: string): Promise<{ path: string; handle: FileHandle }> {
    if (!this.#folder) this.#temporary ??= await fs.mkdtemp(path.join(os.tmpdir(), 'x-cli-downloads-'))
    const folder = path.resolve(this.#folder || (this.#temporary as string))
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
}

const isShown = (type: string, size: number): boolean => SHOWN_IMAGE.test(type) && size <= MAX_IMAGE_BYTES

function cannotSave(error: unknown): never {
  throw new CallError('INTERNAL_ERROR', `The download cannot be saved: ${messageOf(error)}.`)
}
