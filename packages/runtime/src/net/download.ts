import { concatBytes, toBase64 } from '@x-cli/util'
import { essenceOf } from '@x-cli/wire'
import type { Platform } from '../core/platform.js'
import type { Reply } from '../core/types.js'
import { type Chunks, readBytes, tooLarge } from './body.js'
import { downloadName } from './download-name.js'

const MAX_DOWNLOAD_BYTES = 1024 ** 3
const MAX_IMAGE_BYTES = 1024 ** 2
/** What the model APIs accept. */
const SHOWN_IMAGE = /^image\/(png|jpeg|gif|webp)$/

export interface DownloadOptions extends Pick<Platform, 'saveFile'> {
  maxBytes: number
  /** The request's path and query, from which a download may take its name. */
  target: string
}

/** Takes a reply that is a file: it is saved where the platform can, and otherwise returned as base64. */
export async function receiveFile(
  content: Chunks,
  headers: Record<string, string>,
  { saveFile, maxBytes, target }: DownloadOptions,
): Promise<Pick<Reply, 'body' | 'image'>> {
  const type = essenceOf(headers['content-type'] ?? '') || 'application/octet-stream'
  const filename = await downloadName(headers['content-disposition'], target, type)
  if (!saveFile) {
    const bytes = await readBytes(content, maxBytes)
    if (bytes.length === 0) return { body: null }
    const base64 = toBase64(bytes)
    const image = isShown(type, bytes.length) ? { base64, mimeType: type } : undefined
    return { body: { filename, size: bytes.length, type, base64 }, image }
  }
  const limit = Math.max(MAX_DOWNLOAD_BYTES, maxBytes)
  const picture: Uint8Array[] = []
  async function* bounded(): AsyncGenerator<Uint8Array> {
    let size = 0
    for await (const chunk of content) {
      size += chunk.length
      if (size > limit) throw tooLarge(limit)
      if (isShown(type, size)) picture.push(chunk)
      yield chunk
    }
  }
  const saved = await saveFile(bounded(), filename)
  if (!saved) return { body: null }
  const image = isShown(type, saved.size) ? { base64: toBase64(concatBytes(picture)), mimeType: type } : undefined
  return { body: { ...saved, type }, image }
}

const isShown = (type: string, size: number): boolean => SHOWN_IMAGE.test(type) && size <= MAX_IMAGE_BYTES
