// An entry's file: the time at which it expires, and then one JSON value on each line.
import fs from 'node:fs'
import { ifPossible } from '@x-cli/util'

export const EXTENSION = '.jsonl'
const MAX_HEADER_BYTES = 64

/** The line break comes first, so that a value which a killed process left half-written cannot spoil the next. */
export const formatValue = (value: unknown): string => `\n${JSON.stringify(value)}`

export const formatHeader = (lifetimeMs: number): string => JSON.stringify({ expiresAt: Date.now() + lifetimeMs })

/** Runs `work` on an open file. Undefined where there is no such file. */
export function withFile<Result>(file: string, flags: number, work: (fd: number) => Result): Result | undefined {
  const fd = unless('ENOENT', () => fs.openSync(file, flags))
  if (fd === undefined) return undefined
  try {
    return work(fd)
  } finally {
    fs.closeSync(fd)
  }
}

/** Undefined where `work` fails with this code. Any other fault is the store's. */
export function unless<Result>(code: string, work: () => Result): Result | undefined {
  try {
    return work()
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === code) return undefined
    throw error
  }
}

/** By default, up to the file's end. */
export function readFrom(fd: number, position: number, size = fs.fstatSync(fd).size - position): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(0, size))
  return bytes.subarray(0, fs.readSync(fd, bytes, 0, bytes.length, position))
}

export function readExpiry(fd: number): number {
  const [header = ''] = readFrom(fd, 0, MAX_HEADER_BYTES).toString().split('\n')
  return Number(ifPossible(() => JSON.parse(header).expiresAt)) || 0
}

export const isLive = (fd: number): boolean => readExpiry(fd) > Date.now()

/** The values that follow the first line break. */
export const parseValues = <Value>(bytes: Buffer): Value[] =>
  bytes
    .toString()
    .split('\n')
    .slice(1)
    .flatMap((line) => ifPossible((): Value[] => [JSON.parse(line)]) ?? [])

/** One write to a file that is open for appending, so that no other process's value lands inside this one. */
export function appendValue(fd: number, value: unknown): true {
  const text = formatValue(value)
  if (fs.writeSync(fd, text) < Buffer.byteLength(text)) throw new Error('the disk is full.')
  return true
}
