import fs from 'node:fs'

let bytes: Uint8Array | undefined

/** The runtime as one file. This module lies one folder below the package, in the source as in the bundle. */
export function runtimeFile(): Uint8Array {
  bytes ??= fs.readFileSync(new URL('../dist/x-cli-serve.mjs', import.meta.url))
  return bytes
}
