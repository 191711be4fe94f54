// To replace a file, the writer must know its digest. Comparing it with what was last written is far quicker than hashing.
import type { Write } from './plan.js'

const LARGE_BYTES = 100_000

const byFolder = new Map<string, Write[]>()

export function noteWritten(dir: string, writes: Write[]): void {
  byFolder.set(
    dir,
    writes.filter(({ bytes }) => bytes.length > LARGE_BYTES),
  )
}

/** The same bytes, if possible in the buffer whose digest is already known. */
export const asLastWritten = (dir: string, file: string, bytes: Buffer): Buffer =>
  byFolder.get(dir)?.find((write) => write.path === file && write.bytes.equals(bytes))?.bytes ?? bytes
