// A script that ignores its writes' replies need not be woken between them: its rehearsal has shown what it asks next.

import { findIgnoredCalls, readCalledTool } from '@x-cli/ir'
import type { Course, Run, ScriptStep } from '../../core/run.js'
import type { MadeCall, ScriptAnswer, ScriptHost, ScriptJob } from '../../core/sandbox.js'

type Answer = ScriptHost['answer']

/** Past this many characters, a script's steps are not kept, and it is answered one request at a time. */
const MAX_KEPT = 4_000_000
/** The script catches up with one batch of writes while the next is made. */
const MAX_MADE_AHEAD = 16

/** Keeps each request with its answer. */
export function recordSteps(answer: Answer, logs: string[] = []): { answer: Answer; take(): ScriptStep[] | undefined } {
  let steps: ScriptStep[] | undefined = []
  let [length, logged] = [0, 0]
  return {
    async answer(request, isIgnored) {
      const followsLog = logs.length > logged
      logged = logs.length
      const answered = await answer(request, isIgnored)
      length += request.length + answered.json.length
      if (length > MAX_KEPT) steps = undefined
      steps?.push({ request, answer: answered, followsLog })
      return answered
    },
    take: () => steps?.splice(0),
  }
}

/** From a rehearsal that ran to its end, and whose script would repeat itself on the same answers. */
export function createCourse({ code, inputs, apis }: ScriptJob, steps: ScriptStep[]): Course {
  const ignored = findIgnoredCalls(code, apis)
  const isIgnored = ({ request, answer }: ScriptStep): boolean =>
    answer?.isStandIn === true && !answer.failed && ignored.has(readCalledTool(request) ?? '')
  return { code, inputs, steps: steps.map((step) => (isIgnored(step) ? { ...step, answer: undefined } : step)) }
}

function isSameStep(rehearsed: ScriptStep | undefined, { request, answer }: ScriptStep): boolean {
  if (rehearsed?.request !== request) return false
  if (!rehearsed.answer) return !answer?.failed
  return (
    !rehearsed.answer.isStandIn && rehearsed.answer.json === answer?.json && rehearsed.answer.failed === answer.failed
  )
}

/**
 * While the real run has seen just what its rehearsal saw, it would ask for the same writes. So each is made as soon as
 * the one before has succeeded, and the script hears of them later. The first failure ends that.
 */
export function followCourse(run: Run, job: ScriptJob, answer: Answer): Answer {
  const recording = recordSteps(answer)
  /** How many steps the real run has taken. */
  let taken = 0
  let hasLeft = false
  let course: Course | undefined
  /** The writes that are being made, from the script's next request on. */
  let batch: Promise<ScriptAnswer> | undefined

  /** The next request, where it is certain and nothing depends on its reply. */
  function findNextWrite(): string | undefined {
    course ??= run.course
    if (hasLeft || course?.code !== job.code || course.inputs !== job.inputs) return undefined
    const { steps } = course
    hasLeft = !recording.take()?.every((step) => isSameStep(steps[taken++], step))
    const next = hasLeft ? undefined : steps[taken]
    // A script that is stopped must have printed all that came before its last write.
    return next && !next.answer && !next.followsLog ? next.request : undefined
  }

  async function makeBatch(first: string): Promise<ScriptAnswer> {
    const answered = await recording.answer(first)
    const made: MadeCall[] = []
    for (let request = findNextWrite(); request && made.length < MAX_MADE_AHEAD; request = findNextWrite()) {
      made.push({ request, answer: await recording.answer(request, true) })
    }
    return made.length > 0 ? { ...answered, made } : answered
  }

  return async (request) => {
    if (hasLeft && !batch) return answer(request)
    const answered = await (batch ?? makeBatch(request))
    const first = findNextWrite()
    batch = first === undefined ? undefined : makeBatch(first)
    return answered
  }
}
