import type { OutputFile } from '../output-file.js'

export const bytesOf = (content: OutputFile['content']): Buffer =>
  Buffer.isBuffer(content) ? content : Buffer.from(content)

/** Output is kept as bytes: a text with one letter beyond Latin-1 takes twice the memory, and would be copied to be written. */
export const encoded = (files: OutputFile[]): OutputFile[] =>
  files.map(({ path, content }) => ({ path, content: bytesOf(content) }))
