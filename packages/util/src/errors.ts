/** A fault in what the user set up: a command prints its message alone, and exits 1. */
export class InputError extends Error {}

/** A fault in how a command was called: it exits 2. */
export class UsageError extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

/** Undefined where the work throws. */
export function ifPossible<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}
