/** What an emitter makes. */
export interface OutputFile {
  /** Relative to the output folder, with `/` between its parts. */
  path: string
  content: string | Uint8Array
}
