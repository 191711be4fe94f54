// A plan as it is stored: what a caller is shown, and what is needed to run it again and hold it to that.

import { type Checks, findRole, isReadOnly, kindTraits, type Plan, type PlannedChange } from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import pLimit from 'p-limit'
import { findAddress, formatAddress, listWithParents } from '../../changes/address.js'
import { describeChange } from '../../changes/describe.js'
import { readOwnArguments } from '../../core/own-arguments.js'
import type { Change, Run } from '../../core/run.js'
import type { Entropy } from '../../core/sandbox.js'
import type { CallInput } from '../../core/types.js'
import type { Invocation } from '../stage.js'
import type { HeldWrite, Rehearsal } from './rehearsal.js'
import type { Placeholder } from './stand-in.js'

export interface DraftedWrite {
  /** As `formatWrite` gives it. */
  text: string
  placeholders: Placeholder[]
  etag?: string
}

export interface Draft {
  /** The id of the tool that was planned. Absent for a script that the caller sent. */
  tool?: string
  input: CallInput
  checks: Checks
  isReadOnly: boolean
  entropy: Entropy
  sendsPresumedReads: boolean
  /** The ids of the tools that it reaches with a write, or that need consent. */
  reached: string[]
  /** One for each change. */
  writes: DraftedWrite[]
  shown: Omit<Plan, 'id'>
}

const MAX_READS_IN_FLIGHT = 8

/** Reads the records that the run has not seen. */
export async function createDraft(
  call: Invocation,
  rehearsal: Rehearsal,
  { sendsPresumedReads, wantsEtag }: { sendsPresumedReads: boolean; wantsEtag?: boolean },
): Promise<Draft> {
  const { writes, reason, sentAsReads, confirmed, entropy } = rehearsal
  const run = call.context.run as Run
  const context = { ...call.context, mode: 'send' as const, within: call.tool.id, applying: undefined }
  const [held, inTurn] = [new Map(), pLimit(MAX_READS_IN_FLIGHT)]
  const lastAt = new Map<string, Promise<Change>>()
  const touched = new Set<string>()
  const described = writes.map((write) => {
    const address = locateWrite(run, write)
    const options = { held, isStandIn: rehearsal.holdsPlaceholder(address), wantsEtag }
    // A second write to a record starts from what the first leaves, and one to a part may change its parent's ETag.
    const isAfterPart = wantsEtag && (lastAt.has('') || touched.has(address))
    for (const outer of listWithParents(address)) touched.add(outer)
    const change = Promise.resolve(lastAt.get(address)).then(() =>
      inTurn(() => describeChange({ ...write.call, context }, run, options)),
    )
    lastAt.set(address, change)
    return isAfterPart ? change.then((found) => ({ ...found, etag: undefined })) : change
  })
  const changes = await Promise.all(described)
  return {
    tool: kindTraits(call.tool).takesCode ? undefined : call.tool.id,
    input: call.input,
    checks: call.checks,
    isReadOnly: isReadOnly(call.tool),
    entropy,
    sendsPresumedReads,
    reached: [...new Set([...writes.map((write) => write.call.tool), ...confirmed].map(({ id }) => id))],
    writes: writes.map(({ text, placeholders }, at) => ({ text, placeholders, etag: changes[at]?.etag })),
    shown: {
      complete: reason === undefined,
      ...(reason && { reason }),
      changes: changes.map(({ etag: _, ...change }): PlannedChange => change),
      ...(sentAsReads.size > 0 && { sent_as_reads: Object.fromEntries(sentAsReads) }),
    },
  }
}

/** Empty where it is not known what the write is about. */
function locateWrite({ ir }: Run, { call }: HeldWrite): string {
  const role = findRole(ir, call.tool)
  const address = role && findAddress(role, readOwnArguments(call))
  return address ? formatAddress(address) : ''
}

/** Each write with its `before`, sorted, since calls made at once may be held in any order. */
export const listWrites = ({ writes, shown }: Draft, count = writes.length): string[] =>
  writes
    .slice(0, count)
    .map(({ text }, at) => text + stringifyJson(shown.changes[at]?.before ?? null))
    .sort()

/** Whether the run would still write what the plan shows. An incomplete plan may now reach further. */
export function stillHolds(planned: Draft, fresh: Draft): boolean {
  const count = planned.shown.complete ? undefined : planned.writes.length
  return listWrites(planned).join('\n') === listWrites(fresh, count).join('\n')
}
