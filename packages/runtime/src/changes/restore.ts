// Takes back one write: reads its record, sends the inverse through the pipeline, and checks that it took.

import { CallError, type Ir, type Tool, toolById } from '@x-cli/ir'
import { isRecord, mapValues } from '@x-cli/util'
import type { Fields, JournalWrite, OwnCalls, Run } from '../core/run.js'
import type { Store } from '../core/store.js'
import type { CallContext, Outcome, ParsedCall } from '../core/types.js'
import { resultOfError } from '../execute/reply-error.js'
import { retryAfterMs, TRANSIENT_STATUSES } from '../net/retry.js'
import { envelopeOf } from '../reply/envelope.js'
import { judgeError, judgeOutcome } from '../reply/verdict.js'
import { type Address, buildArguments, findSibling, formatAddress, readId } from './address.js'
import { compareValues } from './compare.js'
import { concealValues, isConcealed } from './conceal.js'
import { readField } from './fields.js'
import {
  buildRuleArguments,
  ChangedSince,
  type Inverse,
  invertCreate,
  invertUpdate,
  Skip,
  Unavailable,
} from './inverse.js'
import { JOURNAL_LIFETIME_MS, journalKey, recordFacts } from './journal.js'
import { addIfMatch } from './merge.js'
import { type Found, findInListing, interpretRead, invokeAside } from './records.js'
import { findWrittenRecord } from './verify.js'

export interface Undoing {
  ir: Ir
  store: Store
  caller: string
  /** The script that undoes. */
  run: Run
  context: CallContext
  calls: OwnCalls
  /** Of the run to undo. */
  id: string
  /** The records as they would be, where this undo's writes are held for a plan. */
  held: Map<string, Found>
  /** Why a record's earlier writes must stay, by its address. */
  kept: Map<string, Skip>
  /** The values in the arguments of those writes, among which are the ids of the records that they depend on. */
  needed: Map<string, Skip>
  /** The same for all the run's writes after the one at hand. */
  touched: Set<string>
  /** The last write could not be undone in any of its tries, so the next gets only one. */
  isDown: boolean
}

/** The record is at `address` now, and at `restored` afterwards. */
export async function restoreRecord(
  undoing: Undoing,
  write: JournalWrite,
  address: Address,
  restored: Address,
): Promise<boolean> {
  const { ir, held, touched, context } = undoing
  const { record = {}, etag, isAbsent } = held.get(formatAddress(address)) ?? (await readNow(undoing, address))
  const wasSent = write.undo === 'started'
  if (isAbsent && !(write.created && wasSent)) throw new Skip('The record no longer exists.')
  const inverse = write.created
    ? !isAbsent && invertCreate(ir, write, address, omitHeld(held, address, record), touched.has(String(address.id)))
    : invertUpdate(ir, write, address, record)
  if (!inverse) {
    // An earlier try took, though its reply did not say so.
    if (wasSent && context.mode !== 'plan') await mark(undoing, write, 'done')
    return wasSent
  }
  const call = addIfMatch(undoing.calls.parse(inverse.role.endpoint, inverse.arguments), inverse.role, etag)
  const outcome = await send(undoing, write, call)
  if (outcome) await confirmRestored(undoing, write, inverse, restored, outcome)
  else
    held.set(formatAddress(restored), write.created ? { isAbsent: true } : { record: { ...record, ...inverse.fields } })
  return true
}

/** In a plan, a folder still lists the children whose deletes are held. */
function omitHeld(held: Undoing['held'], address: Address, record: Fields): Fields {
  const isLeft = (item: unknown): boolean =>
    !isRecord(item) || !held.get(formatAddress({ ...address, id: readId(address.role, item) }))?.isAbsent
  return mapValues(record, (value) => (Array.isArray(value) ? value.filter(isLeft) : value))
}

export const IN_DOUBT = 'It is not known whether it was carried out.'

/** From the record's own read, or else from its listing. */
async function readNow({ ir, run, context }: Undoing, address: Address): Promise<Found> {
  const [read, list] = [findSibling(ir, address, 'read'), findSibling(ir, address, 'list')]
  if (read) {
    const outcome = await invokeAside(run, read.endpoint, buildArguments(address, read), context)
    const found = interpretRead(ir, read, outcome)
    const { error } = envelopeOf(read.endpoint, outcome)
    if (found.isAbsent || found.record || (!error && outcome.body === null)) return found
    throw createSkip(`Its record could not be read. ${error?.message ?? ''}`.trim(), outcome)
  }
  if (!list) throw new Skip('No operation reads its record.')
  const record = await findInListing(run, address, list, context).catch((error) => {
    if (error instanceof CallError) throw error
    const { envelope, status = 0 } = resultOfError(error)
    throw createSkip(`Its record could not be read. ${envelope.error?.message}`, { status, headers: {} })
  })
  if (!record) throw new Skip('The record is no longer listed.')
  return { record }
}

async function mark({ store, caller, id }: Undoing, write: JournalWrite, undo: JournalWrite['undo']): Promise<void> {
  await recordFacts(store, journalKey(caller, id), { number: write.number, undo })
  write.undo = undo
}

function createSkip(message: string, { status, headers }: Pick<Outcome, 'status' | 'headers'>): Skip {
  if (status === 412) return new ChangedSince(['the record'])
  return TRANSIENT_STATUSES.has(status) ? new Unavailable(message, retryAfterMs(headers)) : new Skip(message)
}

/** Nothing where the write was only held for a plan. With `isOnce`, no second undo may send it again. */
async function send(
  undoing: Undoing,
  write: JournalWrite,
  call: ParsedCall<Tool>,
  isOnce = false,
): Promise<Outcome | undefined> {
  const { store, caller, id, calls } = undoing
  const claim = `undone/${caller}/${id}-${write.number}`
  let isSent = false
  async function beforeWrite(): Promise<void> {
    if (isSent) return
    if (isOnce && !(await store.create(claim, '', JOURNAL_LIFETIME_MS)))
      throw new CallError('NOT_ALLOWED', 'Another undo has sent its inverse.')
    isSent = true
    await mark(undoing, write, 'started')
  }
  const release = async (verdict: string): Promise<void> =>
    isOnce && isSent && verdict === 'failed' ? store.remove(claim) : undefined
  const outcome = await calls.make({ ...call, context: { ...call.context, beforeWrite } }).catch(async (error) => {
    await release(judgeError(call.tool, error))
    throw error
  })
  await release(judgeOutcome(call.tool, outcome))
  const { error } = envelopeOf(call.tool, outcome)
  // A rule's inverse has no record to check, and a plan lets no write that may have been made be sent again.
  const isFinal = outcome.isInDoubt && (isOnce || call.context.gate?.entropy)
  if (error) throw isFinal ? new Skip(error.message) : createSkip(error.message, outcome)
  return isSent ? outcome : undefined
}

/** A backend may ignore an old value, as Gitea ignores a null. */
async function confirmRestored(
  undoing: Undoing,
  write: JournalWrite,
  inverse: Inverse,
  address: Address,
  outcome: Outcome,
): Promise<void> {
  const { ir } = undoing
  const { fields, role } = inverse
  if (fields) {
    const replied = findWrittenRecord(ir, { ...address, arguments: inverse.arguments }, outcome)
    const isShown = (name: string, value: unknown): boolean =>
      value === null ? fields[name] === null : value !== undefined
    const showsAll = replied && Object.keys(fields).every((name) => isShown(name, readField(replied, name)))
    const record = concealValues(
      ir,
      role.endpoint,
      showsAll ? replied : ((await readNow(undoing, address)).record ?? {}),
    )
    const stuck = Object.keys(fields).filter(
      (name) => compareValues(fields[name], readField(record, name) ?? null) === false,
    )
    if (stuck.length > 0) throw new Skip(`The backend did not take back the old value of ${stuck.join(', ')}.`)
  }
  await mark(undoing, write, 'done')
}

export async function undoByRule(
  undoing: Undoing,
  write: JournalWrite,
  tool: Tool,
  inverseId: string,
): Promise<boolean> {
  const { ir, calls } = undoing
  const inverse = toolById(ir, inverseId)
  if (write.verdict === 'unknown') throw new Skip(IN_DOUBT)
  if (!inverse) throw new Skip('The tool that its rule `undo` names is not part of this skill.')
  const args = buildRuleArguments(ir, write, tool, inverse)
  if (isConcealed(args)) throw new Skip('It has masked values, which are not kept.')
  if (await send(undoing, write, calls.parse(inverse, args), true)) await mark(undoing, write, 'done')
  return true
}
