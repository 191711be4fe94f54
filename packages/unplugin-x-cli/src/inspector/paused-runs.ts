// A run that needs consent after it has begun waits for the page's answer, since running it again would repeat its writes.
import type { CallAnswer, Question } from './protocol.js'

const MAX_WAIT_MS = 10 * 60_000

/** Resolves to whether the user agrees. */
export type Ask = (question: Question) => Promise<boolean>

export class PausedRuns {
  /** By question. Each goes on with its run, up to the end or the next question. */
  readonly #waiting = new Map<string, (agrees: boolean, signal: AbortSignal) => Promise<CallAnswer>>()

  /** `signal` ends the run until its first question, and then the signal of each answer does. */
  start(run: (signal: AbortSignal, ask: Ask) => Promise<CallAnswer>, signal: AbortSignal): Promise<CallAnswer> {
    const stop = new AbortController()
    const questions: CallAnswer[] = []
    let onQuestion = (): void => {}
    const ask: Ask = (question) =>
      new Promise((resolve) => {
        const questionId = crypto.randomUUID()
        const settle = (agrees: boolean): void => {
          clearTimeout(timer)
          this.#waiting.delete(questionId)
          resolve(agrees)
        }
        const timer = setTimeout(settle, MAX_WAIT_MS, false).unref()
        this.#waiting.set(questionId, (agrees, later) => {
          settle(agrees)
          return follow(later)
        })
        questions.push({ ...question, questionId })
        onQuestion()
      })
    const ending = run(stop.signal, ask)

    async function follow(request: AbortSignal): Promise<CallAnswer> {
      if (request.aborted) stop.abort()
      request.addEventListener('abort', () => stop.abort())
      const asked = new Promise<void>((resolve) => {
        onQuestion = resolve
      })
      if (questions.length === 0) await Promise.race([ending, asked])
      return questions.shift() ?? ending
    }
    return follow(signal)
  }

  /** Undefined where no run waits for this answer. */
  answer(questionId: string, agrees: boolean, signal: AbortSignal): Promise<CallAnswer> | undefined {
    return this.#waiting.get(questionId)?.(agrees, signal)
  }
}
