import { toHex } from '@exodus/bytes/hex.js'

export { fromBase64any as fromBase64, toBase64 } from '@exodus/bytes/base64.js'
export { toHex }

export const utf8Bytes = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text)

/** Bytes that are not UTF-8 become U+FFFD. */
export const utf8Text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes)

export function concatBytes(chunks: Uint8Array[]): Uint8Array {
  if (chunks.length === 1) return chunks[0] as Uint8Array
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0))
  let at = 0
  for (const chunk of chunks) {
    whole.set(chunk, at)
    at += chunk.length
  }
  return whole
}

/** As `decodeURIComponent`, but a % that begins no escape stays as it is. */
export const percentDecode = (text: string): string =>
  text.includes('%') ? (new URLSearchParams(`_=${text.replace(/[+&]/g, encodeURIComponent)}`).get('_') as string) : text

export const sha256Hex = async (text: string): Promise<string> =>
  toHex(new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text))))
