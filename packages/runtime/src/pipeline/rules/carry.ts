// A record that is read, changed and written back keeps the values that its caller could not see or set.

import { type Endpoint, findRole, type Ir, MASKED, type Tool } from '@x-cli/ir'
import { isRecord, withValueAt } from '@x-cli/util'
import { buildArguments } from '../../changes/address.js'
import { EXEMPTION, findMarker, refuseErasing, refuseMarker } from '../../changes/markers.js'
import { readStored } from '../../changes/stored.js'
import { findUpdate, listOmissions, mayReplace, type Omission, type Update } from '../../changes/unseen.js'
import { readOwnArguments } from '../../core/own-arguments.js'
import { holdsMarker, isProse } from '../../core/secrets.js'
import type { Arguments } from '../../core/types.js'
import { hasRule } from '../../core/used-rules.js'
import type { Invocation, Stage } from '../stage.js'

function findCallUpdate(ir: Ir, tool: Tool, args: Arguments): Update | undefined {
  const role = tool.effect === 'write' ? findRole(ir, tool) : undefined
  return role && findUpdate(ir, role, args)
}

const findErased = ({ role }: Update, omissions: Omission[]): string[] | undefined =>
  role.endpoint.rules?.mask_exempt ? undefined : omissions.find(({ keys, erases }) => keys && erases)?.keys

/** Before a plan is made: refuses the markers and the omissions that no read could make good. */
export const markerStage: Stage<Tool> = ({ ir }, next) => {
  const masks = hasRule(ir, 'mask')
  const mayOmit = masks || hasRule(ir, 'hide')
  return async (call) => {
    const { tool, arguments: args, undeclared } = call
    if (tool.effect === 'read' && !masks) return next(call)
    if (!mayOmit && !findMarker([args, undeclared])) return next(call)
    const update = findCallUpdate(ir, tool, args)
    // A sentence with "[redacted]" in it harms nothing where it replaces nothing.
    const counts = (text: string): boolean =>
      (masks && text.includes(MASKED)) ||
      (tool.effect !== 'read' && holdsMarker(text) && (update !== undefined || !isProse(text)))
    const rest = update?.read ? withValueAt(args, update.keys, null) : args
    const place = findMarker(rest, counts) ?? findMarker(undeclared, counts)
    if (place) throw refuseMarker(place, update && !mayReplace(update.role) ? 'Leave it out.' : 'Give the real one.')
    if (!update) return next(call)
    const fields = isRecord(update.value) && !mayReplace(update.role) ? Object.entries(update.value) : []
    const [needless] = fields.find(([, value]) => typeof value === 'string' && value.includes(MASKED)) ?? []
    if (needless) throw refuseMarker([...update.keys, needless], 'Leave it out, and a PATCH keeps it.')
    const erased = update.read ? undefined : findErased(update, listOmissions(ir, update))
    if (erased) throw refuseErasing(erased, `no operation reads its record. ${EXEMPTION}`)
    return next(call)
  }
}

/** It lies inside plans and the journal, which therefore never hold the real values, and outside the masks. */
export const carryStage: Stage<Endpoint> = (pipeline, next) => {
  const { ir } = pipeline
  const mayOmit = hasRule(ir, 'mask', 'hide')

  async function carry(call: Invocation<Endpoint>): Promise<Invocation<Endpoint>> {
    const update = findCallUpdate(ir, call.tool, call.arguments)
    if (!update?.read || !update.address) return call
    const [marker, omissions] = [findMarker(update.value), listOmissions(ir, update)]
    if (!marker && omissions.length === 0) return call
    const address = { ...update.address, arguments: readOwnArguments(call) }
    const stored = await readStored(pipeline, update.read, buildArguments(address, update.read), call.context)
    if (!stored) {
      const mayErase = !call.tool.rules?.mask_exempt && omissions.some(({ erases }) => erases)
      if (!marker && !mayErase) return call
      const keys = marker ? [...update.keys, ...marker] : (findErased(update, omissions) ?? update.keys)
      throw refuseErasing(keys, 'its record could not be read first')
    }
    const { carryOver } = await import('../../changes/carry.js')
    const { value, secrets } = carryOver(ir, update, stored)
    if (value === update.value) return call
    const args = withValueAt(call.arguments, update.keys, value) as Arguments
    return { ...call, arguments: args, carried: { given: call.arguments, values: secrets } }
  }

  return async (given) => {
    const mayCarry =
      given.tool.effect === 'write' && given.mode !== 'preview' && (mayOmit || findMarker(given.arguments))
    if (!mayCarry) return next(given)
    const call = await carry(given)
    const outcome = await next(call)
    return call === given ? outcome : { ...outcome, arguments: given.arguments }
  }
}
