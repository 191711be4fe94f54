import { CallError } from '@x-cli/ir'
import { messageOf } from '@x-cli/util'

/** Why a step did not complete. Its details become the data of the workflow's error. */
export class StepFailure extends Error {
  readonly details: Record<string, unknown>

  constructor(message: string, details: Record<string, unknown> = {}) {
    super(message)
    this.details = { status: null, body: null, ...details }
  }

  /** Whether it was a write that may have happened. */
  get isInDoubt(): boolean {
    return this.details.may_have_happened === true
  }
}

/** `cause` is the code that the call would have had by itself, and `body` is its data. */
export function failureOf(error: unknown): StepFailure {
  if (error instanceof StepFailure) return error
  if (!(error instanceof CallError)) return new StepFailure(messageOf(error), { cause: 'INTERNAL_ERROR' })
  return new StepFailure(error.message, {
    status: error.data?.status ?? null,
    body: error.data ?? null,
    cause: error.code,
    ...(error.data?.may_have_happened === true && { may_have_happened: true }),
  })
}
