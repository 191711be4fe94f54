import path from 'node:path'
import { AUTH_FILE } from '../output/plan.js'
import type { OutputFile } from '../output-file.js'

/** A zip holds local time with no zone, so a local date gives the same bytes everywhere. */
const fixedTime = (): Date => new Date(1980, 0, 2)

/** The same files always give the same bytes. Credentials are left out, whoever passes them. */
export async function zip(files: OutputFile[], folder = ''): Promise<Buffer> {
  const { zipSync } = await import('fflate')
  const entries = files
    .filter((file) => path.posix.basename(file.path).toLowerCase() !== AUTH_FILE)
    .map(({ path: file, content }): [string, Uint8Array] => [folder + file, Buffer.from(content)])
    .sort(([a], [b]) => (a < b ? -1 : 1))
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: fixedTime() }))
}
