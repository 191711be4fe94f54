import type { Tool } from '@x-cli/ir'
import type { ToolResult } from '../core/catalogue.js'
import { failureResult } from '../core/failure.js'
import type { Outcome } from '../core/types.js'
import { envelopeOf } from '../reply/envelope.js'

/** The backend's own failure, for code that wants data or an exception. */
export class ReplyError extends Error {
  readonly result: ToolResult

  constructor(result: ToolResult) {
    super(result.envelope.error?.message)
    this.result = result
  }
}

export function dataOf(tool: Tool, outcome: Outcome): unknown {
  const envelope = envelopeOf(tool, outcome)
  if (envelope.error) throw new ReplyError({ envelope: { ...envelope, relates: [] }, status: outcome.status })
  return envelope.data
}

export const resultOfError = (error: unknown): ToolResult =>
  error instanceof ReplyError ? error.result : failureResult(error)
