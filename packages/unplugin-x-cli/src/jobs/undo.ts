// Takes back all that a job wrote on a real backend.

import type { JobCaller } from '@x-cli/compiler'
import { findRole, type Ir, kindTraits, shortNameOf, toolById } from '@x-cli/ir'
import { buildArguments, findAddress, findSibling, formatAddress, type JournalWrite } from '@x-cli/runtime'
import { isEqual, messageOf } from '@x-cli/util'
import type { JobRuntime } from './runtime.js'

export interface Leftover {
  tool: string
  arguments?: unknown
  reason: string
}

export interface Undone {
  restored: number
  /** The writes that are still there. */
  left: Leftover[]
}

interface Written {
  write: JournalWrite
  caller: JobCaller
  address: ReturnType<typeof findAddress>
  /** The address as text. It begins with those of the record's parents. */
  key: string | undefined
}

export async function undoJob(runtime: JobRuntime, ir: Ir): Promise<Undone> {
  const { writes, commands, openUndo } = runtime
  const real = writes.filter(({ tool }) => !kindTraits(tool).isRecorded || commands.started.has(tool.id))
  const written: Written[] = []
  const left: Leftover[] = []
  for (const [run, caller] of new Map(real.toReversed().map(({ run, caller }) => [run, caller]))) {
    const { catalogue, context } = openUndo(caller)
    try {
      const { data, error } = (await catalogue.run(`return undo(${JSON.stringify(run)})`, false, context)).envelope
      const [journal] = await catalogue.runs(run, context)
      const made = journal?.writes.filter(({ verdict }) => verdict !== 'failed').reverse() ?? []
      written.push(...made.map((write) => ({ write, caller, ...locate(ir, write) })))
      if (!error) left.push(...(data as { skipped: Leftover[] }).skipped)
      else
        for (const { tool, arguments: args, undo } of made)
          if (undo !== 'done') left.push({ tool, arguments: args, reason: error.message })
    } catch (error) {
      const lost = real.filter((write) => write.run === run)
      left.push(...lost.map(({ tool }) => ({ tool: shortNameOf(ir, tool), reason: messageOf(error) })))
    }
  }

  const removed = await removeActedOn(written, runtime, ir)
  const gone = [
    ...removed,
    ...written.filter(({ write, address }) => address?.role.action === 'delete' && write.verdict === 'done'),
  ]
  const shortLived = written.filter(({ write, key }) => write.created && gone.some((each) => each.key === key))
  // An action may have reached beyond its record, so it is still reported. Recorded output changed nothing.
  const traceless = written.filter(
    ({ write, address, key }) =>
      !real.some(({ tool }) => tool.id === write.tool_id) ||
      (address?.role.action !== 'run' && shortLived.some((each) => each.key === key)),
  )
  const isLeft = ({ tool, arguments: args }: Leftover): boolean => {
    const at = traceless.findIndex(({ write }) => write.tool === tool && isEqual(write.arguments, args))
    if (at >= 0) traceless.splice(at, 1)
    return at < 0
  }
  return {
    restored: removed.length + written.filter(({ write }) => write.undo === 'done').length,
    left: left.filter(isLeft),
  }
}

function locate(ir: Ir, { tool_id, arguments: args, record_id }: JournalWrite): Pick<Written, 'address' | 'key'> {
  const tool = toolById(ir, tool_id)
  const role = tool && findRole(ir, tool)
  const found = role && findAddress(role, args)
  const address = found && { ...found, id: record_id ?? found.id }
  return { address, key: address && formatAddress(address) }
}

/** Deletes what the job created and then changed by an action, which an undo takes for someone else's change. */
async function removeActedOn(written: Written[], { openUndo }: JobRuntime, ir: Ir): Promise<Written[]> {
  const removed: Written[] = []
  const standing = written.filter(({ write }) => write.undo !== 'done')
  for (const made of standing) {
    const { write, caller, address, key } = made
    const remove = write.created && address && findSibling(ir, address, 'delete')
    const isActedOn = standing.some(
      (each) => each.address?.role.action === 'run' && `${each.key}/`.startsWith(`${key}/`),
    )
    if (!remove || !isActedOn) continue
    const { catalogue, context } = openUndo(caller)
    const { envelope } = await catalogue.call(remove.tool, buildArguments(address, remove), context)
    if (!envelope.error) removed.push(made)
  }
  return removed
}
