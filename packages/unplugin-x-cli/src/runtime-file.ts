import fs from 'node:fs'
import { packageFile } from './package-file.js'

let bytes: Uint8Array | undefined

/** The runtime as one file, which skills carry. */
export function runtimeFile(): Uint8Array {
  bytes ??= fs.readFileSync(packageFile('dist/x-cli-serve.mjs'))
  return bytes
}
