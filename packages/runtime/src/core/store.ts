/**
 * Holds what outlives a call: plans, journals and counters. Keys are segments of letters, digits, `-` and `_`, joined by
 * `/`. Each method is atomic across all processes that share the store, and rejects with STORE_UNAVAILABLE where the
 * store is down or full.
 */
export interface Store {
  /** The lines under a key, in order. None where it is unknown or has expired. */
  read(key: string): Promise<string[]>
  /** Makes a key with its first line. False where it exists, so of several callers exactly one gets true. */
  create(key: string, line: string, lifetimeMs: number): Promise<boolean>
  /** Adds a line to a key that `create` made, and rejects where it is gone. The line then outlives the process. */
  append(key: string, line: string): Promise<void>
  remove(key: string): Promise<void>
  /** The whole keys directly under a folder, such as `runs/CALLER`, in any order. */
  list(folder: string): Promise<string[]>
  /** Adds to a counter, which starts at 0 and lasts `lifetimeMs` from its first use, and gives the sum. 0 only reads. */
  count(key: string, amount: number, lifetimeMs: number): Promise<number>
  close(): Promise<void>
}
