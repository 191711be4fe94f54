import { CallError } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { errorResponse, idOf } from '../rpc/message.js'

const LAST_BATCHING_REVISION = '2025-03-26'
const MAX_BATCH = 100

/** Throws INVALID_REQUEST for a batch that cannot be run. A client that names no revision counts as of 2025-03-26. */
export function checkBatch(batch: unknown[], revision = LAST_BATCHING_REVISION): void {
  if (revision > LAST_BATCHING_REVISION) refuse(`MCP ${revision} has no batches, so send each request by itself.`)
  if (batch.length === 0 || batch.length > MAX_BATCH) refuse(`A batch holds from 1 to ${MAX_BATCH} messages.`)
  const hasHandshake = batch.some((value) => isRecord(value) && value.method === 'initialize')
  if (hasHandshake) refuse('Send "initialize" by itself, not in a batch.')
}

function refuse(message: string): never {
  throw new CallError('INVALID_REQUEST', message)
}

/** A message that fails gets an error of its own. A batch of notifications alone gets no answer. */
export async function answerBatch(
  batch: unknown[],
  answer: (value: unknown) => Promise<object | undefined>,
): Promise<object[] | undefined> {
  const answers = batch.map((value) => answer(value).catch((error) => errorResponse(idOf(value), error)))
  const responses = (await Promise.all(answers)).filter((response) => response !== undefined)
  return responses.length > 0 ? responses : undefined
}
