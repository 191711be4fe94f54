// Takes back what a run wrote, last first. Each write goes through the pipeline, as one of the script's own calls.

import { CallError, findRole, type Ir, type Tool, toolById } from '@x-cli/ir'
import type { JournalWrite, OwnCalls, Run } from '../core/run.js'
import type { Store } from '../core/store.js'
import type { Arguments, CallContext, Outcome, ParsedCall } from '../core/types.js'
import { resultOfError } from '../execute/reply-error.js'
import { envelopeOf } from '../reply/envelope.js'
import { judgeError, judgeOutcome } from '../reply/verdict.js'
import { type CallerScope, identifyCaller } from '../store/caller.js'
import { type Address, buildArguments, findAddress, findSibling, formatAddress, isScalar } from './address.js'
import { compareValues } from './compare.js'
import { concealValues, isConcealed } from './conceal.js'
import { readField } from './fields.js'
import { buildRuleArguments, ChangedSince, type Inverse, invertCreate, invertUpdate, Skip } from './inverse.js'
import { JOURNAL_LIFETIME_MS, journalKey, recordFacts, requireJournal } from './journal.js'
import { addIfMatch } from './merge.js'
import { type Found, findInListing, interpretRead, invokeAside } from './records.js'
import { findWrittenRecord } from './verify.js'

interface UndoResult {
  restored: number
  skipped: { tool: string; arguments: Arguments; reason: string }[]
}

interface Undoing {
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
  needed: Set<string>
}

/** These end the undo, since every further write would meet them too. */
const ENDS_UNDO = /^(SCRIPT_|PLAN_|CONFIRMATION_|CANCELLED|STORE_|LOGIN_)/

export async function undoRun(
  scope: CallerScope & { store: Store },
  calls: OwnCalls,
  id: unknown,
  context: CallContext,
): Promise<UndoResult> {
  const { ir, store } = scope
  const { run } = context
  if (context.mode === 'preview') throw new CallError('NOT_ALLOWED', 'A dry run sends nothing, so it cannot undo.')
  if (!run) throw new CallError('NOT_ALLOWED', 'An undo changes data, and this script may only read.')
  if (typeof id !== 'string') throw new CallError('INVALID_ARGUMENTS', 'undo takes the id of a run, from its meta.run.')
  const caller = await identifyCaller(scope, context)
  const journal = await requireJournal(store, caller, id)
  const undoing = {
    ir,
    store,
    caller,
    run,
    context,
    calls,
    id,
    held: new Map(),
    kept: new Map(),
    needed: new Set<string>(),
  }
  const result: UndoResult = { restored: 0, skipped: [] }
  for (const write of journal.writes.toReversed()) {
    if (write.verdict === 'failed') continue
    const skip = (reason: string): number =>
      result.skipped.push({ tool: write.tool, arguments: write.arguments, reason })
    try {
      if (write.undo === 'done') throw new Skip('It has been undone already.')
      if (await undoWrite(undoing, write)) result.restored++
      // The other fields are restored, but a masked one stays as it was written.
      if (!write.undoable && write.before) skip(write.reason ?? '')
    } catch (error) {
      if (error instanceof CallError ? ENDS_UNDO.test(error.code) : !(error instanceof Skip)) throw error
      skip((error as Error).message)
    }
  }
  return result
}

/** False where the write changed nothing. */
async function undoWrite(undoing: Undoing, write: JournalWrite): Promise<boolean> {
  const { ir, held, kept, needed } = undoing
  const tool = toolById(ir, write.tool_id)
  if (!tool) throw new Skip('Its tool no longer exists.')
  if (tool.rules?.undo) return undoByRule(undoing, write, tool, tool.rules.undo)
  const role = findRole(ir, tool)
  const written = role && findAddress(role, write.arguments)
  if (
    !written ||
    isConcealed([written.id, { ...write.arguments, body: undefined }]) ||
    !(write.created ?? (write.before && write.after))
  )
    throw new Skip(write.reason ?? (write.verdict === 'unknown' ? IN_DOUBT : 'Nothing shows that the record was new.'))
  const address = { ...written, id: write.record_id ?? written.id }
  const key = formatAddress(address)
  if (kept.has(key)) throw kept.get(key)
  try {
    // A backend may delete a record's children with it.
    if (write.created && needed.has(String(address.id))) throw new ChangedSince(['a record that may belong to it'])
    const { record, etag, isAbsent } = held.get(key) ?? (await readNow(undoing, address))
    if (isAbsent) throw new Skip('The record no longer exists.')
    const inverse = (write.created ? invertCreate : invertUpdate)(ir, write, address, record ?? {})
    if (!inverse) return false
    const call = addIfMatch(undoing.calls.parse(inverse.role.endpoint, inverse.arguments), inverse.role, etag)
    const outcome = await send(undoing, write, call)
    if (!outcome)
      held.set(
        formatAddress(write.created ? address : written),
        write.created ? { isAbsent: true } : { record: { ...record, ...inverse.fields } },
      )
    else await confirmRestored(undoing, write, inverse, write.created ? address : written, outcome)
    return true
  } catch (error) {
    if (!(error instanceof ChangedSince)) throw error
    kept.set(key, error)
    for (const value of listScalars(write.arguments)) needed.add(value)
    throw error
  }
}

const listScalars = (value: unknown): string[] =>
  isScalar(value) ? [String(value)] : Object.values(value ?? {}).flatMap(listScalars)

const IN_DOUBT = 'It is not known whether it was carried out.'

/** From the record's own read, or else from its listing. */
async function readNow({ ir, run, context }: Undoing, address: Address): Promise<Found> {
  const [read, list] = [findSibling(ir, address, 'read'), findSibling(ir, address, 'list')]
  if (read) {
    const outcome = await invokeAside(run, read.endpoint, buildArguments(address, read), context)
    const found = interpretRead(ir, read, outcome)
    const { error } = envelopeOf(read.endpoint, outcome)
    if (found.isAbsent || found.record || (!error && outcome.body === null)) return found
    throw new Skip(`Its record could not be read. ${error?.message ?? ''}`.trim())
  }
  if (!list) throw new Skip('No operation reads its record.')
  const record = await findInListing(run, address, list, context).catch((error) => {
    const { message } = resultOfError(error).envelope.error ?? {}
    throw error instanceof CallError ? error : new Skip(`Its record could not be read. ${message}`)
  })
  if (!record) throw new Skip('The record is no longer listed.')
  return { record }
}

const mark = ({ store, caller, id }: Undoing, { number }: JournalWrite, undo: JournalWrite['undo']): Promise<void> =>
  recordFacts(store, journalKey(caller, id), { number, undo })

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
  if (error) throw outcome.status === 412 ? new ChangedSince(['the record']) : new Skip(error.message)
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

async function undoByRule(undoing: Undoing, write: JournalWrite, tool: Tool, inverseId: string): Promise<boolean> {
  const { ir, calls } = undoing
  const inverse = toolById(ir, inverseId)
  if (write.verdict === 'unknown') throw new Skip(IN_DOUBT)
  if (!inverse) throw new Skip('The tool that its rule `undo` names is not part of this skill.')
  const args = buildRuleArguments(ir, write, tool, inverse)
  if (isConcealed(args)) throw new Skip('It has masked values, which are not kept.')
  if (await send(undoing, write, calls.parse(inverse, args), true)) await mark(undoing, write, 'done')
  return true
}
