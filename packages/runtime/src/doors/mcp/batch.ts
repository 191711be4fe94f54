import { CallError } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'

const LAST_BATCHING_REVISION = '2025-03-26'
const MAX_BATCH = 100

/** Throws INVALID_REQUEST for a batch that cannot be run. A client that names no revision counts as of 2025-03-26. */
export function checkBatch(batch: unknown[], revision = LAST_BATCHING_REVISION): void {
  const fault = faultOf(batch, revision)
  if (fault) throw new CallError('INVALID_REQUEST', fault)
}

function faultOf(batch: unknown[], revision: string): string | undefined {
  if (revision > LAST_BATCHING_REVISION) return `MCP ${revision} has no batches, so send each request by itself.`
  if (batch.length === 0 || batch.length > MAX_BATCH) return `A batch holds from 1 to ${MAX_BATCH} messages.`
  const hasHandshake = batch.some((value) => isRecord(value) && value.method === 'initialize')
  return hasHandshake ? 'Send "initialize" by itself, not in a batch.' : undefined
}

/** A batch of notifications alone gets no answer. */
export async function gather(answers: Promise<object | undefined>[]): Promise<object[] | undefined> {
  const responses = (await Promise.all(answers)).filter((response) => response !== undefined)
  return responses.length > 0 ? responses : undefined
}
