// Where a model that failed a job most likely went wrong. It explains a verdict, and never decides one.

import { findJobTool, type Job } from '@x-cli/compiler'
import { everyTool, type Ir, SCRIPT_TOOLS, shortNameOf, type Tool, toolsCalledIn } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { listExpectedWrites, readsAnswer } from '../judge.js'
import type { Step } from './conversation.js'

export interface Astray {
  stage: 'search' | 'arguments' | 'script' | 'answer'
  reason: string
}

const ARGUMENT_ERRORS = ['INVALID_ARGUMENTS', 'BAD_REQUEST', 'UNPROCESSABLE_CONTENT', 'NOT_FOUND']
const MAX_QUOTE = 200

export const listToolsIn = (code: string, ir: Ir): Tool[] =>
  toolsCalledIn(code, everyTool(ir), Object.keys(ir.apis ?? {}))

const isScript = ({ name }: Step): boolean => Object.hasOwn(SCRIPT_TOOLS, name)
const quote = ({ text }: Step): string => text.replace(/\s+/g, ' ').slice(0, MAX_QUOTE)

export function findAstray(job: Job, ir: Ir, steps: Step[]): Astray {
  if (steps.length === 0) return { stage: 'search', reason: 'It called no tool.' }
  const unused = findUnused(job, ir, steps)
  if (unused) return { stage: 'search', reason: describeSearch(ir, unused, steps) }

  const calls = steps.flatMap((step) => step.calls.map((call) => ({ ...call, step })))
  const lastCalls = [...new Map(calls.map((call) => [call.tool.id, call])).values()]
  const refused = lastCalls.find(({ error }) => ARGUMENT_ERRORS.includes(error ?? ''))
  if (refused)
    return { stage: 'arguments', reason: `Its last ${shortNameOf(ir, refused.tool)} failed: ${quote(refused.step)}` }
  const last = steps.at(-1)
  if (last?.isError)
    return { stage: isScript(last) ? 'script' : 'arguments', reason: `Its last ${last.name} failed: ${quote(last)}` }

  const writer = calls.findLast(({ tool }) => tool.kind !== 'script' && tool.effect !== 'read')?.step
  if (!writer && readsAnswer(job))
    return { stage: 'answer', reason: 'Its calls went through, and the check does not accept its answer.' }
  return (writer ? isScript(writer) : steps.some(isScript))
    ? { stage: 'script', reason: 'Its script did something else than was asked.' }
    : { stage: 'arguments', reason: 'Its calls went through, and did something else than was asked.' }
}

/** A write that the job needs and the model never tried. Any one of the job's tools may do for a question. */
function findUnused(job: Job, ir: Ir, steps: Step[]): Tool | undefined {
  const tried = steps.flatMap(({ input, calls }) => [
    ...calls.map(({ tool }) => tool.id),
    ...(isRecord(input) && typeof input.code === 'string' ? listToolsIn(input.code, ir).map(({ id }) => id) : []),
  ])
  const find = (names: string[]): Tool[] => names.flatMap((name) => findJobTool(ir, name) ?? [])
  const isUnused = ({ id }: Tool): boolean => !tried.includes(id)
  const writes = find(Object.keys(listExpectedWrites(job, ir) ?? {}))
  if (writes.length > 0) return writes.find(isUnused)
  const others = [...find(job.finds), ...listToolsIn(job.solution ?? '', ir)]
  return others.every(isUnused) ? others[0] : undefined
}

function describeSearch(ir: Ir, tool: Tool, steps: Step[]): string {
  const name = shortNameOf(ir, tool)
  const searches = steps.filter((step) => step.name === 'search')
  const isShown = ({ text }: Step): boolean => text.split(/[^\w.-]+/).includes(name) || text.includes(`"${tool.id}"`)
  if (searches.length === 0) return `It never tried ${name}.`
  if (searches.some(isShown)) return `A search showed ${name}, and it never tried that.`
  return `No search showed ${name}. It searched for ${searches.map(({ input }) => JSON.stringify(Object(input).query)).join(', ')}.`
}
