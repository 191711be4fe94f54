// What a script's thread tells its host, and the answers for which it need not wait. See run-ahead.ts.

import { readCalledTool } from '@x-cli/ir'
import type { MadeCall, ScriptAnswer } from '@x-cli/runtime'
import { confirmsGuess, type FromWorker, GUESS, type ThreadJob } from './messages.js'

interface Waiting {
  request: string
  /** Set once it is known, in a rehearsal or for a call that has been made already. */
  answer?: ScriptAnswer
}

/** What a line or a request costs beside its text. */
export const OVERHEAD = 100

export class Outbox {
  /** Of all requests that wait for their answers. */
  waitingSize = 0
  readonly #post: (message: FromWorker) => void
  readonly #waiting = new Map<number, Waiting>()
  readonly #pastAnswers: Iterator<ScriptAnswer, undefined> | undefined
  readonly #heldTools = new Set<string | undefined>()
  readonly #guessed: string[] = []
  readonly #made: MadeCall[] = []
  #mayGuess: boolean
  /** How many more messages the host has heard before, in the run that guessed wrong. */
  #heard: number

  constructor({ mayGuess = false, past }: ThreadJob, post: (message: FromWorker) => void) {
    this.#post = post
    this.#mayGuess = mayGuess
    this.#pastAnswers = past?.answers.values()
    this.#heard = past?.heard ?? 0
  }

  send(message: FromWorker): void {
    this.flush()
    if (this.#heard-- <= 0 || 'ending' in message) this.#post(message)
  }

  flush(): void {
    if (this.#guessed.length > 0) this.#post({ guessed: this.#guessed.splice(0) })
  }

  /** False where the host has made another call in this one's place. */
  ask(id: number, request: string): boolean {
    const made = this.#made.shift()
    // A script that has looked at one stand-in will look at the next.
    this.#mayGuess &&= !request.startsWith('{"kind":"standIn"')
    const isGuessed = this.#mayGuess && this.#heldTools.has(readCalledTool(request))
    this.#waiting.set(id, { request, answer: isGuessed ? GUESS : (made?.answer ?? this.#pastAnswers?.next().value) })
    this.waitingSize += request.length + OVERHEAD
    if (isGuessed) this.#guessed.push(request)
    else if (!made) this.send({ id, request })
    return !made || made.request === request
  }

  /** The host's answer may overtake a guess or a past answer, so it waits for its turn. */
  keep(id: number, answer: ScriptAnswer): void {
    const waiting = this.#waiting.get(id)
    if (waiting) waiting.answer = answer
  }

  /** False where no such request waits. */
  receive(id: number, answer: ScriptAnswer): boolean {
    const request = this.#waiting.get(id)?.request
    if (request === undefined) return false
    this.#waiting.delete(id)
    if (answer.made) this.#made.push(...answer.made)
    this.waitingSize -= request.length + OVERHEAD
    const tool = this.#mayGuess && confirmsGuess(answer) && readCalledTool(request)
    if (tool) this.#heldTools.add(tool)
    return true
  }

  /** The oldest request, if its answer is known. A rehearsal gets its answers in the order of its requests. */
  findAnswered(): [id: number, answer: ScriptAnswer] | undefined {
    for (const [id, { answer }] of this.#waiting) return answer && [id, answer]
    return undefined
  }
}
