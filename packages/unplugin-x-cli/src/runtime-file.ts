import fs from 'node:fs'
import { packageFile } from './package-file.js'

const bytes: { serve?: Uint8Array; sandbox?: Uint8Array } = {}

/** The runtime as one file, or its sandbox for scripts. Skills carry both. */
export function runtimeFile(part: keyof typeof bytes = 'serve'): Uint8Array {
  bytes[part] ??= fs.readFileSync(packageFile(`dist/x-cli-${part}.mjs`))
  return bytes[part]
}
