// A rehearsal does not wait for its held writes, since a round trip between threads costs more than such a write.
// The thread guesses that a tool which was held once is held again, and that the script ignores the stand-in.

import type { ScriptAnswer, ScriptEnding, ScriptHost, ScriptJob } from '@x-cli/runtime'
import { confirmsGuess, type ThreadHost, type ThreadJob } from './messages.js'

type RunJob = (job: ThreadJob, host: ThreadHost, signal: AbortSignal) => Promise<ScriptEnding | undefined>

/** Past this many characters, a rehearsal stops guessing, so that its answers need not be kept. */
const MAX_KEPT = 32_000_000

/**
 * The host hears nothing that follows a guess until that guess is confirmed. After a wrong one, the script starts
 * again on the answers so far, and takes the same course, since its clock and random numbers are fixed.
 */
export async function runAhead(
  runJob: RunJob,
  job: ScriptJob,
  host: ScriptHost,
  signal: AbortSignal,
): Promise<ScriptEnding | undefined> {
  const wrongGuess = new AbortController()
  const stopped = AbortSignal.any([signal, wrongGuess.signal])
  const answers: Promise<ScriptAnswer>[] = []
  let [heard, kept] = [0, 0]
  let last: Promise<unknown> = Promise.resolve()

  function inOrder(hear: () => unknown): void {
    last = last.then(() => {
      if (kept > MAX_KEPT) wrongGuess.abort()
      if (stopped.aborted) return
      heard++
      return hear()
    })
  }

  function ask(request: string): Promise<ScriptAnswer> {
    const answering = host.answer(request).then((answer) => {
      kept += request.length + answer.json.length
      return answer
    })
    answers.push(answering)
    return answering
  }

  const checking: ThreadHost = {
    answer: (request) => new Promise((resolve) => inOrder(() => resolve(ask(request)))),
    log: (line) => inOrder(() => host.log(line)),
    observe: (observation) => inOrder(() => host.observe(observation)),
    checkGuess: (request) => inOrder(async () => confirmsGuess(await ask(request)) || wrongGuess.abort()),
    dropGuesses() {
      last = last.then(() => wrongGuess.abort())
    },
  }
  const ending = await runJob({ ...job, mayGuess: true }, checking, stopped)
  await last
  if (!wrongGuess.signal.aborted) return ending
  return runJob({ ...job, past: { answers: await Promise.all(answers), heard } }, host, signal)
}
