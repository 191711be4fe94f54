import type { IncomingMessage } from 'node:http'
import { bodyTooLarge, Refusal } from '@x-cli/runtime/http'

/** Throws a Refusal as soon as the body is known to be too large. The rest is discarded, so that the caller can read why. */
export function readBody(req: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const tooLarge = (): void => reject(bodyTooLarge(maxBytes))
    if (Number(req.headers['content-length']) > maxBytes) return tooLarge()
    if (req.readableEnded) return resolve(Buffer.alloc(0))
    const chunks: Buffer[] = []
    let length = 0
    const onData = (chunk: Buffer): void => {
      length += chunk.length
      if (length <= maxBytes) return void chunks.push(chunk)
      chunks.length = 0
      req.off('data', onData)
      tooLarge()
    }
    req.on('data', onData).on('end', () => resolve(Buffer.concat(chunks)))
    req.on('error', () => reject(new Refusal(400, 'The body broke off.')))
  })
}
