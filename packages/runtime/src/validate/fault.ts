import type { Schema } from '@x-cli/ir'

/** One broken rule. */
export interface Fault {
  /** From the checked value down to the one that breaks the rule. */
  path: string[]
  /** A keyword of JSON Schema, or `allowed` (a type or an enum), `file`, `nullField`, `nullParameter`, `choice` and `clash` (sets of fields), or `unknown` and `otherBranch` (a field). */
  rule: string
  /** The schema that states the rule. For `allowed`, `choice` and `clash`, its `anyOf` lists what would do. */
  schema: Schema
  /** The value at `path`. It may be a secret: messages speak only of its type. */
  value: unknown
  /** The field of that value which is missing or not allowed. */
  field?: string | undefined
}

/** More are never shown, so more are not worked out. */
export const MAX_FAULTS = 20
