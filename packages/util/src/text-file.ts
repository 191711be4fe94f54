import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js'

/** The text of a user's file: UTF-8, or what its byte order mark says. Throws on anything else, rather than guess. */
export const decodeTextFile = (bytes: Uint8Array): string =>
  new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes)
