// Hands the judge what it needs of a call, and says what its verdict means for a write.
import { type Endpoint, evaluateCondition, isReadOnly, type Schemas } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import { deriveReplyFacts, type Expectation, judgeFailure, ruleForFormat } from '@x-cli/wire'
import type { PendingRequest } from '../core/pending-request.js'
import type { Outgoing } from '../core/transport.js'
import type { Reply } from '../core/types.js'
import { MAY_HAVE_HAPPENED } from './faults.js'

export const EARLIER_ATTEMPT = 'An earlier attempt got no reply, and may have done the work.'

const factsIn = memoize((schemas: Schemas) =>
  memoize((endpoint: Endpoint) => ({ facts: deriveReplyFacts(endpoint, schemas) })),
)

export function expectReply(endpoint: Endpoint, { headers }: Outgoing, sent: unknown, schemas: Schemas): Expectation {
  const { accept } = headers
  const rule = endpoint.rules?.success
  const success = ruleForFormat(rule && ((scope) => evaluateCondition(rule.condition, scope)), accept, endpoint.accept)
  return { isWrite: !isReadOnly(endpoint), accept, ...factsIn(schemas)(endpoint), success, sent }
}

/** Marks a failure after which the write may have happened all the same. */
export function withDoubt(endpoint: Endpoint, reply: Reply, { wasAccepted, hasLostReply }: PendingRequest): Reply {
  const cause = reply.fault ?? reply.status
  if (judgeFailure(!isReadOnly(endpoint), cause, wasAccepted || hasLostReply || reply.isInDoubt) !== 'unknown')
    return reply
  const notes = [reply.note, hasLostReply && EARLIER_ATTEMPT, MAY_HAVE_HAPPENED]
  return { ...reply, isInDoubt: true, note: notes.filter(Boolean).join(' ') }
}
