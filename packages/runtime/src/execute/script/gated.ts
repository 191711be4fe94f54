// How a script is answered where it is rehearsed or applied.

import { pause } from '@x-cli/util'
import type { Gate } from '../../core/gate.js'
import type { ScriptAnswer, ScriptHost } from '../../core/sandbox.js'

const NOTHING: ScriptAnswer = { json: 'null' }
/** The sandbox writes these requests itself, with `kind` first. */
const OWN_REQUEST = /^\{"kind":"(wait|standIn)"/

/** Answers come in the order of their requests, so that each run of a script takes the same course. */
export function answerInOrder(
  answer: ScriptHost['answer'],
  { rehearsal }: Gate,
  ended: AbortSignal,
): ScriptHost['answer'] {
  let last = Promise.resolve(NOTHING)
  let isOver = false
  async function answerOwn(text: string): Promise<ScriptAnswer> {
    const { use, ms } = JSON.parse(text)
    // The script may fail right after this, so the rehearsal hears of it at once.
    if (use) rehearsal?.useStandIn(use === 'missing' ? 'field' : use)
    isOver ||= use === 'missing'
    await last
    if (use) rehearsal?.useStandIn(use)
    const delay = use ? 0 : rehearsal?.wait(ms)
    if (delay) await pause(delay, ended)
    return NOTHING
  }
  return (text, isIgnored) => {
    if (isOver) return last
    const answering = OWN_REQUEST.test(text) ? answerOwn(text) : answer(text, isIgnored)
    last = last.then(() => answering)
    return last
  }
}
