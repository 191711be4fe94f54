/** What an emitter makes. */
export interface OutputFile {
  /** Relative to the output folder, with `/` between its parts. */
  path: string
  content: string | Uint8Array
}

/** A file that begins with `#!` is written and packed as executable. */
export const isScript = (bytes: Uint8Array): boolean => bytes[0] === 0x23 && bytes[1] === 0x21
