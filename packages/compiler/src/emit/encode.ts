import { type Ir, stringifyIr } from '@x-cli/ir'

const CHUNK_CHARS = 16_000

/**
 * Texts in a row, as UTF-8. They are encoded a few at a time: as one string, a file with a single letter beyond
 * Latin-1 would take twice its size, and three times as long to encode.
 */
export function encodeTexts(texts: string[]): Buffer {
  const chunks: Buffer[] = []
  let chunk = ''
  for (const text of texts) {
    chunk += text
    if (chunk.length < CHUNK_CHARS) continue
    chunks.push(Buffer.from(chunk))
    chunk = ''
  }
  return Buffer.concat([...chunks, Buffer.from(chunk)])
}

/** The bytes of `ir.json`. */
export const encodeIr = (ir: Ir): Buffer => encodeTexts(stringifyIr(ir))

/** What `join` would give, but still in parts. */
export const separate = (texts: string[], separator: string): string[] =>
  texts.map((text, at) => (at > 0 ? separator + text : text))
