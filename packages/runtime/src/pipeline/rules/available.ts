// The rule `availableWhen`: a call reads its record first, and is refused unless that shows the condition to hold.

import {
  type Availability,
  CallError,
  type Condition,
  conditionReferences,
  type Endpoint,
  findRole,
  type Ir,
  type Role,
  SELECT_ARG,
  type Tool,
  toolById,
} from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import { findAddress, formatAddress } from '../../changes/address.js'
import { readOwnArguments } from '../../core/own-arguments.js'
import type { Arguments } from '../../core/types.js'
import { hasRule } from '../../core/used-rules.js'
import { judgeRecord } from '../../discovery/availability.js'
import type { Invocation, Pipeline, Stage } from '../stage.js'
import { listReadArguments, readFirst } from './read-first.js'

/** A call that has waited longer than this, for a person or a rehearsal, reads its record again. */
const MAX_CHECK_AGE_MS = 1000

const DEPENDS_ON_WRITE = 'Whether its next call is available depends on an earlier write.'

/** Before consent, so that nobody is asked about a call that would be refused. */
export const availableStage: Stage<Tool> = (pipeline, next) => {
  if (!hasRule(pipeline.ir, 'available_when')) return next
  return async (call) => {
    if (!call.tool.rules?.available_when || call.mode === 'preview' || isOwnCheck(call)) return next(call)
    await requireAvailable(pipeline, call)
    return next({ ...call, availableAt: performance.now() })
  }
}

/** After consent. */
export const stillAvailableStage: Stage<Tool> = (pipeline, next) => {
  if (!hasRule(pipeline.ir, 'available_when')) return next
  return async (call) => {
    if (performance.now() - (call.availableAt ?? Number.POSITIVE_INFINITY) > MAX_CHECK_AGE_MS)
      await requireAvailable(pipeline, call)
    return next(call)
  }
}

/** A record's own read may have the rule too, and checking it must end. */
const isOwnCheck = ({ context }: Invocation): boolean => context.isAvailabilityCheck === true

async function requireAvailable(pipeline: Pipeline, call: Invocation<Tool>): Promise<void> {
  const { ir } = pipeline
  const rehearsal = call.context.gate?.rehearsal
  for (const rule of call.tool.rules?.available_when ?? []) {
    const read = findRole(ir, toolById(ir, rule.read) as Endpoint)
    const refuse = (cause: string): CallError =>
      new CallError('NOT_ALLOWED', `This is available only when ${rule.text}, and ${cause}. Nothing was sent.`, {
        rule: 'availableWhen',
        condition: rule.text,
      })
    const reads = listReadArguments(rule, read, readOwnArguments(call))
    if (!reads) throw refuse('the call does not say which record it is about')
    for (const args of reads) {
      if (rehearsal?.holdsPlaceholder(stringifyJson(args))) throw rehearsal.end(DEPENDS_ON_WRITE)
      const cause = await findObstacle(pipeline, call, rule, read, args)
      if (cause === undefined) continue
      // The real run will see what the held writes did, and is checked again.
      const mayChange = rehearsal?.writes.some((held) => mayAffect(ir, held.call as Invocation<Tool>, read, args))
      throw mayChange ? rehearsal?.end(DEPENDS_ON_WRITE) : refuse(cause)
    }
  }
}

/** Why the call may not go on. The read passes its own rules, so the caller learns no more than it could read. */
async function findObstacle(
  pipeline: Pipeline,
  { context }: Invocation,
  { condition }: Availability,
  read: Role,
  args: Arguments,
): Promise<string | undefined> {
  const id = findAddress(read, args)?.id
  const record = id === undefined ? 'its record' : `the record ${stringifyJson(id).slice(0, 100)}`
  const found = await readFirst(pipeline, read, { ...args, ...selectFields(read.endpoint, condition) }, context)
  if (found.isAbsent) return `${record} does not exist`
  if (!found.record) return `${record} could not be read (${found.failure})`
  const verdict = judgeRecord(condition, found.record)
  return verdict
    ? undefined
    : `${record} ${verdict === false ? 'does not meet that' : 'lacks a field that would show it'}`
}

/** Only a write to another record of the same collection is taken to leave this one alone. */
function mayAffect(ir: Ir, write: Invocation<Tool>, read: Role, args: Arguments): boolean {
  const role = findRole(ir, write.tool)
  const [written, own] = [role && findAddress(role, readOwnArguments(write)), findAddress(read, args)]
  if (!written || own?.id === undefined) return true
  const [steps, ownSteps] = [written, own].map((address) => formatAddress(address).split('/')) as [string[], string[]]
  const at = ownSteps.length - 1
  const picksOne = written.id !== undefined || written.role.resource.path.split('/')[at] === '{}'
  return !picksOne || steps.slice(0, at).join() !== ownSteps.slice(0, at).join() || steps[at] === ownSteps[at]
}

/** A field that was not asked for would count as null. */
const selectFields = (read: Endpoint, condition: Condition): object | false =>
  read.selected_by === 'caller' && {
    [SELECT_ARG]: conditionReferences(condition).map(({ path }) => path.slice(1).join('.')),
  }
