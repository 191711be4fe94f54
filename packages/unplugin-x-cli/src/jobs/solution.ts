// The step of a job that acts. The runner sets the stage before it, and judges after it.

import type { Job } from '@x-cli/compiler'
import type { Envelope } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import type { Access } from './runtime.js'

export interface ScriptFailure {
  message: string
  line?: number
  /** Of the call that ended the script. Absent where the script's own code failed. */
  code?: string
}

/** What came of a script, or of whatever acts in its place. */
export interface Attempt {
  /** What `check` reads as `answer`. */
  answer?: unknown
  failure?: ScriptFailure
  /** Remarks and printed lines, for the report. */
  notes?: string[]
}

/** Acts on the job's skill as its caller. The runner records the writes, however they are made. */
export type Solver = (job: Job, agent: Access) => Promise<Attempt>

export const runSolution: Solver = async ({ solution }, { skill, context }) =>
  solution === undefined
    ? { failure: { message: 'It is missing, so only a model can try this job.' } }
    : readAttempt((await skill.catalogue.run(solution, false, { ...context, whole: true })).envelope)

export const describeIgnored = (names: string[] = []): string[] => names.map((name) => `The mock ignored ${name}.`)

export function readAttempt({ data, error, meta }: Envelope): Attempt {
  const notes = [...(meta.logs ?? []), ...(meta.note ? [meta.note] : []), ...describeIgnored(meta.mock_ignored)]
  if (!error) return { answer: data, notes }
  const [, line, message = error.message] = /^Line (\d+): (.*)/s.exec(error.message) ?? []
  const code = error.code === 'SCRIPT_FAILED' ? isRecord(data) && data.code : error.code
  const failure = { message, line: line ? Number(line) : undefined, code: typeof code === 'string' ? code : undefined }
  return { failure, notes }
}
