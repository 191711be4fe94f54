import fs from 'node:fs'
import { packageFile } from './package-file.js'

const bytes: Record<string, Uint8Array> = {}

/** Reads one of the runtime's files, which skills carry. */
export function runtimeFile(name: string): Uint8Array {
  bytes[name] ??= fs.readFileSync(packageFile(`dist/${name}`))
  return bytes[name]
}
