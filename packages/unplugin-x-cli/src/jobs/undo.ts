// Takes back all that a job wrote on a real backend.

import { findRole, type Ir, kindTraits, shortNameOf, toolById } from '@x-cli/ir'
import { findAddress, formatAddress, type JournalWrite } from '@x-cli/runtime'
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

export async function undoJob({ writes, commands, openUndo }: JobRuntime, ir: Ir): Promise<Undone> {
  const real = writes.filter(({ tool }) => !kindTraits(tool).startsProgram || commands.started.has(tool.id))
  const runs = new Map(real.toReversed().map(({ run, caller }) => [run, caller]))
  const journalled: JournalWrite[] = []
  const undone: Undone = { restored: 0, left: [] }
  for (const [run, caller] of runs) {
    const { catalogue, context } = openUndo(caller)
    try {
      const { data, error } = (await catalogue.run(`return undo(${JSON.stringify(run)})`, false, context)).envelope
      const [journal] = await catalogue.runs(run, context)
      const made = journal?.writes.filter(({ verdict }) => verdict !== 'failed') ?? []
      const { skipped = [] } = (error ? {} : data) as { skipped?: Leftover[] }
      const unreached = made
        .filter(({ undo }) => error && undo !== 'done')
        .map(({ tool, arguments: args }) => ({ tool, arguments: args, reason: error?.message ?? '' }))
      journalled.push(...made)
      undone.restored += made.filter(({ undo }) => undo === 'done').length
      undone.left.push(...skipped, ...unreached)
    } catch (error) {
      const lost = real.filter((write) => write.run === run)
      undone.left.push(...lost.map(({ tool }) => ({ tool: shortNameOf(ir, tool), reason: messageOf(error) })))
    }
  }
  const traceless = [
    ...findShortLived(journalled, ir),
    ...journalled.filter(({ tool_id }) => !real.some(({ tool }) => tool.id === tool_id)),
  ]
  const isLeft = ({ tool, arguments: args }: Leftover): boolean => {
    const at = traceless.findIndex((write) => write.tool === tool && isEqual(write.arguments, args))
    return at < 0 || !traceless.splice(at, 1)
  }
  return { ...undone, left: undone.left.filter(isLeft) }
}

/** The writes to records that the job both created and deleted. They cannot be undone, and need not be. */
function findShortLived(writes: JournalWrite[], ir: Ir): JournalWrite[] {
  function locate({ tool_id, arguments: args, record_id }: JournalWrite): string | undefined {
    const tool = toolById(ir, tool_id)
    const role = tool && findRole(ir, tool)
    const address = role && findAddress(role, args)
    return address && formatAddress({ ...address, id: record_id ?? address.id })
  }
  const created = new Set(writes.filter((write) => write.created).map(locate))
  const deleted = new Set(writes.filter(({ effect, verdict }) => effect === 'delete' && verdict === 'done').map(locate))
  return writes.filter((write) => {
    const address = locate(write)
    return address && created.has(address) && deleted.has(address)
  })
}
