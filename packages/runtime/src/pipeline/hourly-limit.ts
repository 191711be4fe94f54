import { CallError, type Tool } from '@x-cli/ir'
import type { CallContext } from '../core/types.js'
import { identifyPayer } from '../store/caller.js'
import type { Pipeline, Stage } from './stage.js'

const HOUR_MS = 3_600_000

const locateCounter = async (pipeline: Pipeline, context: CallContext): Promise<string> =>
  `writes/${await identifyPayer(pipeline, context)}`

/** How many more writes `maxPerHour` allows this caller. Infinity where there is no such limit. */
export async function countWritesLeft(pipeline: Pipeline, context: CallContext): Promise<number> {
  const max = pipeline.ir.writes?.maxPerHour
  if (max === undefined) return Number.POSITIVE_INFINITY
  return Math.max(0, max - (await pipeline.store.count(await locateCounter(pipeline, context), 0, HOUR_MS)))
}

/** Counts each write before it is sent. A workflow is counted through its steps. */
export const hourlyLimitStage: Stage<Tool> = (pipeline, next) => {
  const { ir, store } = pipeline
  const max = ir.writes?.maxPerHour
  if (max === undefined) return next
  return async (call) => {
    if (call.mode !== 'send' || call.tool.kind === 'workflow' || call.tool.effect === 'read') return next(call)
    const key = await locateCounter(pipeline, call.context)
    // The first look keeps a flood of refused calls from growing the store.
    if ((await store.count(key, 0, HOUR_MS)) < max && (await store.count(key, 1, HOUR_MS)) <= max) return next(call)
    const message = `This caller has reached the limit of ${max} writes an hour (maxPerHour). This call was not sent. Reads still work.`
    throw new CallError('NOT_ALLOWED', message, { rule: 'maxPerHour' })
  }
}
