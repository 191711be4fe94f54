// Each function gives the reasons why a job fails, placed in its file.

import { findJobTool, type Job, type JobScript, type Problem } from '@x-cli/compiler'
import { type Ir, shortNameOf } from '@x-cli/ir'
import { type AuditEntry, countBy, formatValue } from '@x-cli/runtime'
import type { Access, MadeWrite } from './runtime.js'
import type { Attempt } from './solution.js'

const SEARCH_HITS = 5
const MAX_SHOWN_RECORDS = 5
const MAX_SHOWN_VALUE = 300

export async function judgeSearch(job: Job, { skill: { catalogue }, context }: Access): Promise<Problem[]> {
  if (job.finds.length === 0) return []
  const { ir } = catalogue
  const { results } = await catalogue.search(job.ask ?? '', SEARCH_HITS, context)
  const hits = results.map(({ id }) => catalogue.find(id, context))
  const shown = hits.map((tool) => shortNameOf(ir, tool)).join(', ') || 'nothing'
  return job.finds.flatMap((name, at) =>
    hits.some(({ id }) => id === findJobTool(ir, name)?.id)
      ? []
      : job.problemAt(['finds', at], 'not-found', `A search for "ask" does not find ${name}. It finds ${shown}.`),
  )
}

export function judgeScript(job: Job, script: JobScript, { failure }: Attempt): Problem[] {
  if (!failure) return []
  const { message, code, line } = failure
  return [
    job.problemAt([script], `${script}-failed`, `The ${script} failed${code ? ` with ${code}` : ''}: ${message}`, line),
  ]
}

export function judgeRefusal(job: Job, { failure }: Attempt, calls: AuditEntry[]): Problem[] {
  // A caller who lacks a role is told that there is no such tool, while the owner's log says NOT_ALLOWED.
  const lacksRole = failure?.code === 'TOOL_NOT_FOUND' && calls.some(({ rule }) => rule === 'roles')
  if (failure?.code === job.refused || (lacksRole && job.refused === 'NOT_ALLOWED')) return []
  const ending = failure
    ? `failed${failure.code ? ` with ${failure.code}` : ''}: ${failure.message}`
    : 'was not refused.'
  const message = `Expected the refusal ${job.refused}, but the solution ${ending}`
  return [job.problemAt(failure?.line ? ['solution'] : ['refused'], 'not-refused', message, failure?.line)]
}

export const countWrites = (ir: Ir, writes: MadeWrite[]): Record<string, number> =>
  Object.fromEntries(countBy(writes, ({ tool }) => shortNameOf(ir, tool)))

/** By short name. Nothing where the job leaves its writes open. */
export function listExpectedWrites({ writes, refused }: Job, ir: Ir): Record<string, number> | undefined {
  if (!writes) return refused ? {} : undefined
  const expected = new Map<string, number>()
  for (const [written, count] of Object.entries(writes)) {
    const tool = findJobTool(ir, written)
    const name = tool ? shortNameOf(ir, tool) : written
    if (count > 0) expected.set(name, (expected.get(name) ?? 0) + count)
  }
  return Object.fromEntries(expected)
}

export function judgeWrites(job: Job, ir: Ir, writes: MadeWrite[]): Problem[] {
  const [expected, actual] = [listExpectedWrites(job, ir), countWrites(ir, writes)]
  if (!expected) return []
  const names = Object.keys({ ...expected, ...actual })
  const isSure = writes.every(({ outcome }) => outcome === 'done')
  if (isSure && names.every((name) => expected[name] === actual[name])) return []
  function listRecords(name: string): string {
    const records = writes
      .filter(({ tool }) => shortNameOf(ir, tool) === name)
      .map(({ record, outcome }) => [record, outcome === 'unknown' && 'in doubt'].filter(Boolean).join(' '))
      .filter(Boolean)
    const shown = records.length > MAX_SHOWN_RECORDS ? [...records.slice(0, MAX_SHOWN_RECORDS), '…'] : records
    return shown.length > 0 ? ` (${shown.join(', ')})` : ''
  }
  const list = (counts: Record<string, number>, detail = (_: string): string => ''): string =>
    Object.entries(counts)
      .map(([name, count]) => `${name} ×${count}${detail(name)}`)
      .join(', ') || 'none'
  const message = `The writes differ.\nexpected: ${list(expected)}\nactual:   ${list(actual, listRecords)}`
  return [job.problemAt([job.writes ? 'writes' : 'refused'], 'wrong-writes', message)]
}

export const readsAnswer = ({ check = '' }: Job): boolean => /(?<![\w.$])answer\b/.test(check)

/** Only `true` passes, since a list or a promise is truthy whatever it holds. */
export function judgeCheck(job: Job, attempt: Attempt, solved: unknown, calls = 0): Problem[] {
  const { answer, failure } = attempt
  if (failure) return judgeScript(job, 'check', attempt)
  if (answer === true) {
    const isBlind = calls === 0 && !job.writes && !job.refused && !readsAnswer(job)
    const message = 'The check reads neither the backend nor "answer", so this job could not fail.'
    return isBlind ? [job.problemAt(['check'], 'cannot-fail', message)] : []
  }
  const judged = readsAnswer(job) ? ` The answer was ${formatValue(solved, MAX_SHOWN_VALUE)}.` : ''
  const message =
    answer === null
      ? 'The check returned nothing, so it judges nothing. End it with "return" and a condition.'
      : `The check returned ${formatValue(answer, MAX_SHOWN_VALUE)}, and only true passes.${judged}`
  return [job.problemAt(['check'], 'check-failed', message)]
}
