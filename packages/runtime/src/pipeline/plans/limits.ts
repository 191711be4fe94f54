// The option `writes`.
import { CallError, type Effect, type Ir } from '@x-cli/ir'
import type { CallContext } from '../../core/types.js'
import { countWritesLeft } from '../hourly-limit.js'
import type { Pipeline } from '../stage.js'

export const hasLimits = ({ writes }: Ir): boolean => Object.keys(writes ?? {}).length > 0

/** A read that needs consent is held too, and is no write. */
export const countWrites = (held: { effect: Effect }[]): number => held.filter(({ effect }) => effect !== 'read').length

export const needsBulkConsent = ({ writes }: Ir, count: number): boolean =>
  count > (writes?.confirmAfter ?? Number.POSITIVE_INFINITY)

export function checkRunLimit({ writes }: Ir, count: number, ending = ''): void {
  if (writes?.maxPerRun === undefined || count <= writes.maxPerRun) return
  const message = `This run needs at least ${count} writes, and one run may make ${writes.maxPerRun} (maxPerRun).`
  throw new CallError('NOT_ALLOWED', message + ending, { rule: 'maxPerRun' })
}

/** Before the first of `count` writes. */
export async function checkLimits(pipeline: Pipeline, context: CallContext, count: number): Promise<void> {
  checkRunLimit(pipeline.ir, count, ' Nothing was written.')
  const left = await countWritesLeft(pipeline, context)
  if (count <= left) return
  const message = `This run needs ${count} writes, and this caller has ${left} left this hour (maxPerHour). Nothing was written.`
  throw new CallError('NOT_ALLOWED', message, { rule: 'maxPerHour' })
}
