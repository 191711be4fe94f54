// Takes back what a run wrote, last first. Each write goes through the pipeline, as one of the script's own calls.

import { CallError, findRole, toolById } from '@x-cli/ir'
import { pause } from '@x-cli/util'
import type { JournalWrite, OwnCalls } from '../core/run.js'
import type { Store } from '../core/store.js'
import type { Arguments, CallContext } from '../core/types.js'
import { type CallerScope, identifyCaller } from '../store/caller.js'
import { findAddress, formatAddress, isScalar, listWithParents } from './address.js'
import { isConcealed } from './conceal.js'
import { ChangedSince, Skip, Unavailable } from './inverse.js'
import { requireJournal } from './journal.js'
import { IN_DOUBT, restoreRecord, type Undoing, undoByRule } from './restore.js'

interface UndoResult {
  restored: number
  skipped: { tool: string; arguments: Arguments; reason: string }[]
}

/** The pauses before each further try. */
const BACKOFF_MS = [100, 400, 1600]
const MAX_WAIT_MS = 10_000
const MAX_ID_LENGTH = 1024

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
  const undoing: Undoing = {
    ir,
    store,
    caller,
    run,
    context,
    calls,
    id,
    held: new Map(),
    kept: new Map(),
    needed: new Map(),
    touched: new Set(),
    isDown: false,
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
      skip((error as Error).message + (error instanceof Unavailable ? ' Undo the run again later.' : ''))
    }
    for (const value of listReferences(write.arguments)) undoing.touched.add(value)
  }
  return result
}

/** False where the write changed nothing. */
async function undoWrite(undoing: Undoing, write: JournalWrite): Promise<boolean> {
  const { ir, kept, needed } = undoing
  const tool = toolById(ir, write.tool_id)
  if (!tool) throw new Skip('Its tool no longer exists.')
  const named = tool.rules?.undo
  if (named) return retry(undoing, () => undoByRule(undoing, write, tool, named))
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
    const cause = write.created && needed.get(String(address.id))
    if (cause instanceof ChangedSince) throw new ChangedSince(['a record that may belong to it'])
    if (cause) throw new Unavailable('A record that may belong to it has not been undone.')
    return await retry(undoing, () => restoreRecord(undoing, write, address, write.created ? address : written))
  } catch (thrown) {
    const isOutOfReach = thrown instanceof CallError && /^(CONNECTION_FAILED|TIMEOUT)$/.test(thrown.code)
    const error = isOutOfReach ? new Unavailable(thrown.message) : thrown
    if (!(error instanceof ChangedSince || error instanceof Unavailable)) throw error
    kept.set(key, error)
    for (const value of listReferences(write.arguments)) needed.set(value, error)
    throw error
  }
}

/** Each try reads the record again, so it repeats no write that took, and overwrites nobody's change. */
async function retry(undoing: Undoing, attempt: () => Promise<boolean>): Promise<boolean> {
  const pauses = undoing.isDown ? [] : [...BACKOFF_MS]
  for (;;) {
    try {
      undoing.isDown = false
      return await attempt()
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error
      const backoffMs = pauses.shift()
      undoing.isDown = true
      if (backoffMs === undefined || error.waitMs > MAX_WAIT_MS) throw error
      await pause(Math.max(backoffMs, error.waitMs), undoing.context.signal)
    }
  }
}

/** What may be the id of another record. A path such as `notes/a.txt` also refers to its folders. */
const listReferences = (value: unknown): string[] =>
  isScalar(value)
    ? listWithParents(String(value).slice(0, MAX_ID_LENGTH))
    : Object.values(value ?? {}).flatMap(listReferences)
