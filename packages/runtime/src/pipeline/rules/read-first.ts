// Reads the records that a call names, for a rule that must see them before the call is sent.

import { type Availability, CallError, type Role } from '@x-cli/ir'
import { withValueAt } from '@x-cli/util'
import { isScalar } from '../../changes/address.js'
import { type Found, interpretRead, invokeAside } from '../../changes/records.js'
import type { Arguments, CallContext } from '../../core/types.js'
import type { Pipeline } from '../stage.js'
import { listValuesAt } from './restrict.js'

/** One set for each record, since a bulk action takes a list of ids. Nothing where an id is missing, unless `isOptional`. */
export function listReadArguments(
  rule: Pick<Availability, 'args'>,
  read: Role,
  given: Arguments,
  isOptional = false,
): Arguments[] | undefined {
  let sets: unknown[] = [{}]
  for (const { to, from } of rule.args) {
    const found = listValuesAt(given, from)
    const isId = to.join() === read.id_arg?.join()
    const values = isId ? found.flat().filter((id) => !isOptional || (id ?? '') !== '') : found
    // To some backends, an empty list of ids means every record.
    if (isId && ((values.length === 0 && !isOptional) || !values.every(isScalar))) return undefined
    sets = sets.flatMap((set) => values.map((value) => (value === undefined ? set : withValueAt(set, to, value))))
  }
  return sets as Arguments[]
}

interface Reading extends Found {
  /** The status or the code of a read that gave no record. */
  failure: string
  /** The rule `fixed` refused the read. */
  isForeign?: boolean
}

export async function readFirst(
  pipeline: Pipeline,
  read: Role,
  args: Arguments,
  context: CallContext,
): Promise<Reading> {
  try {
    const checking = { ...context, isAvailabilityCheck: true as const }
    const outcome = await invokeAside({ invoker: pipeline }, read.endpoint, args, checking)
    return { ...interpretRead(pipeline.ir, read, outcome), failure: outcome.fault ?? `status ${outcome.status}` }
  } catch (error) {
    if (!(error instanceof CallError) || /^(CANCELLED|LOGIN_REQUIRED)$/.test(error.code)) throw error
    // As the write's own error, a timeout would say that the write may have been made.
    return { failure: error.code, isForeign: error.code === 'NOT_ALLOWED' && error.data?.rule === 'fixed' }
  }
}
