import { CallError } from '@x-cli/ir'

interface Question {
  message: string
  /** Stands for the question where its wording differs each time that it is asked, as an address with a nonce does. */
  key?: string
}

/** MCP's `elicitation/create`: a flat form, or a page to visit. */
export type Elicitation = Question & ({ mode?: 'form'; requestedSchema: object } | { mode: 'url'; url: string })

export interface ElicitationAnswer {
  action: 'accept' | 'decline' | 'cancel'
  /** As the client sent it, unchecked. */
  content?: Record<string, unknown>
}

/**
 * Asks the caller's user. Undefined means that the client cannot ask, which is neither consent nor a refusal.
 * Ask before anything is changed: a client of MCP 2026-07-28 answers by making the whole call again, and until then
 * this throws an open question.
 */
export interface Elicit {
  (question: Elicitation): Promise<ElicitationAnswer | undefined>
  /** The answer that a repeated call brings to the question with this key. It asks nothing. */
  recall?(key: string): Promise<ElicitationAnswer | undefined>
}

/** Ends a call that its client will make again, with the user's answer. */
export const createOpenQuestion = (): CallError =>
  Object.assign(new CallError('CONFIRMATION_REQUIRED', 'The user is being asked.'), { isOpenQuestion: true })

export const isOpenQuestion = (error: unknown): boolean => error instanceof CallError && 'isOpenQuestion' in error
