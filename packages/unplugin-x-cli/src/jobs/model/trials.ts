// Runs a job several times with a model in its solution's place. The runner judges each trial as it would the solution.

import path from 'node:path'
import type { Job, Problem } from '@x-cli/compiler'
import { type Ir, removeFence } from '@x-cli/ir'
import { ifPossible } from '@x-cli/util'
import { parseJson, stringifyJson } from '@x-cli/wire'
import { listExpectedWrites, readsAnswer } from '../judge.js'
import type { SkillJob } from '../project.js'
import { type JobResult, type RunOptions, runJob } from '../run.js'
import { type Attempt, describeIgnored } from '../solution.js'
import { writeReport } from '../suite.js'
import { type Astray, findAstray, listToolsIn } from './astray.js'
import { type Conversation, type ConversationOptions, converse } from './conversation.js'
import { type Model, openModel } from './endpoint.js'
import { totalTrials } from './report.js'

export interface ModelOptions extends Omit<ConversationOptions, 'signal'> {
  model: string
  modelUrl: string
  trials: number
  transcripts: string
}

export interface Trial extends Pick<Conversation, 'turns' | 'tokens' | 'error'> {
  passed: boolean
  failures: Problem[]
  answer?: unknown
  writes: Record<string, number>
  /** Those beyond what the job allows. */
  wrongWrites: Record<string, number>
  astray?: Astray
  transcript: string
}

const ANSWER_FORMAT = 'End your last message with a line "ANSWER: ", and then the answer alone, as JSON.'

/** Throws an InputError where the AI SDK is missing. */
export async function createModelRunner(options: ModelOptions): Promise<typeof runJob> {
  const model = await openModel(options.model, options.modelUrl)
  const folder = path.resolve(options.transcripts, new Date().toISOString().replaceAll(':', '-'))
  let started = 0
  return async (given, runOptions) => {
    const name = given.job.name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 40)
    const result = await runTrials(given, model, path.join(folder, `${++started}-${name}`), {
      ...options,
      ...runOptions,
    })
    return model.secrets.redactValue(result) as JobResult
  }
}

async function runTrials(
  { job: written, ir }: SkillJob,
  model: Model,
  prefix: string,
  options: ModelOptions & RunOptions,
): Promise<JobResult> {
  // A model may meet any refusal, or decline to try, so only its writes and the check count. It makes its own searches.
  const job = { ...written, finds: [], refused: undefined, writes: written.refused ? {} : written.writes }
  const runs: JobResult[] = []
  const trials: Trial[] = []
  const finish = (verdict: Partial<JobResult>): JobResult => ({
    ...joinRuns(job, ir, runs),
    ...verdict,
    ...(trials.length > 0 && { model: { ...totalTrials(trials), results: trials } }),
  })
  const skipped = findReasonToSkip(written, ir)
  if (skipped) return finish({ skipped })
  if (!written.refused && !Object.values(job.writes ?? {}).some(Number)) {
    runs.push(await runJob({ job, ir }, { ...options, solve: async () => ({}) }))
    if (runs[0]?.passed) return finish({ skipped: 'It passes when nothing is done. Let "check" test "answer".' })
  }

  while (trials.length < options.trials && !trials.at(-1)?.error) {
    const { result, talk, answer } = await runTrial({ job, ir }, written, model, options)
    runs.push(result)
    // The setup failed, or the user gave up.
    if (!talk || options.signal?.aborted) return finish({ failures: result.failures })
    const transcript = `${prefix}-${trials.length + 1}.json`
    const { turns, tokens, error, system, tools, messages, steps } = talk
    const passed = result.passed && !error
    const trial: Trial = {
      ...{ passed, error, turns, tokens, answer, transcript },
      failures: error ? [] : result.failures,
      writes: result.writes.actual,
      wrongWrites: countWrongWrites(result.writes),
      astray: passed || error || written.refused ? undefined : findAstray(written, ir, steps),
    }
    const record = { job: job.name, model: options.model, ...trial, system, tools, messages }
    writeReport(transcript, stringifyJson(model.secrets.redactValue(parseJson(stringifyJson(record))), 2))
    trials.push(trial)
  }
  const { error } = trials.at(-1) ?? {}
  const failures = error ? [] : (trials.find((trial) => !trial.passed)?.failures ?? [])
  return finish({ passed: trials.every((trial) => trial.passed), failures, error })
}

function findReasonToSkip({ ask, writes, check, refused, solution }: Job, ir: Ir): string | undefined {
  if (!ask) return 'It has no "ask".'
  if (!(writes ?? check ?? refused)) return 'It tests only the search.'
  const tools = listToolsIn(solution ?? '', ir)
  const onlyReads = tools.length > 0 && tools.every(({ effect }) => effect === 'read')
  return refused && !check && onlyReads ? 'A refused read leaves no trace. Let "check" test "answer".' : undefined
}

async function runTrial(
  given: SkillJob,
  written: Job,
  model: Model,
  options: ModelOptions & RunOptions,
): Promise<{ result: JobResult; talk?: Conversation; answer?: unknown }> {
  const isQuestion = readsAnswer(written) && !written.refused
  const prompt = isQuestion ? `${written.ask}\n\n${ANSWER_FORMAT}` : `${written.ask}`
  let talk: Conversation | undefined
  let answer: unknown
  const result = await runJob(given, {
    ...options,
    async solve(_, agent): Promise<Attempt> {
      talk = await converse(model, agent, prompt, options)
      const { reply, mockIgnored } = talk
      const notes = describeIgnored([...mockIgnored])
      if (reply === undefined) return { failure: { message: 'It did not finish.' }, notes }
      answer = isQuestion ? parseAnswer(reply) : reply
      return { answer, notes }
    },
  })
  if (!talk || talk.reply !== undefined || options.signal?.aborted) return { result, talk, answer }
  const message = `The model had not finished after ${talk.turns} turns (--turns).`
  return { result: { ...result, failures: [written.problemAt(['ask'], 'unfinished', message)] }, talk }
}

/** What is no JSON stays text. Models often set the label in bold, or the value in backticks. */
function parseAnswer(reply: string): unknown {
  const last = reply.split(/\**\bANSWER\**[:：]\**/).at(-1) ?? ''
  const text = removeFence(last.trim())
    .trim()
    .replace(/^`+|[`*]+$/g, '')
  const parsed = ifPossible(() => parseJson(text))
  return parsed === undefined ? text : parsed
}

function countWrongWrites({ expected, actual }: JobResult['writes']): Record<string, number> {
  const beyond = Object.entries(expected ? actual : {}).map(
    ([name, made]) => [name, made - (expected?.[name] ?? 0)] as const,
  )
  return Object.fromEntries(beyond.filter(([, extra]) => extra > 0))
}

/** A result with no verdict yet. Its writes are those of the last run. */
function joinRuns(job: Job, ir: Ir, runs: JobResult[]): JobResult {
  const undos = runs.flatMap(({ undo }) => undo ?? [])
  const restored = undos.reduce((sum, undo) => sum + undo.restored, 0)
  return {
    ...{ name: job.name, file: job.file, skill: ir.name, passed: false, failures: [] },
    ms: runs.reduce((sum, { ms }) => sum + ms, 0),
    writes: { expected: listExpectedWrites(job, ir), actual: runs.at(-1)?.writes.actual ?? {} },
    notes: [...new Set(runs.flatMap(({ notes }) => notes))],
    undo: undos.length > 0 ? { restored, left: undos.flatMap(({ left }) => left) } : undefined,
  }
}
