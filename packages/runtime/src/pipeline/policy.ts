import {
  CallError,
  createSelector,
  type Ir,
  isReadOnly,
  kindTraits,
  type Script,
  shortNameOf,
  type Tool,
  toolById,
} from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import type { PolicyOptions } from '../core/options.js'
import type { CallContext } from '../core/types.js'
import { createRoleRefusal, EVERY_TOOL } from './roles.js'
import type { Allowed, Stage } from './stage.js'

/** Says what a caller may use. A workflow goes with any tool that it runs, or it would be a way around the policy. */
export function createPolicy(
  ir: Ir,
  options: PolicyOptions,
  existingFor: (context?: CallContext) => Allowed,
): (context?: CallContext) => Allowed {
  const isSelected = createSelector(options)
  const isNotExcluded = createSelector({ exclude: options.exclude })
  const serverAllows = withSteps(ir, (tool) => {
    if (options.readOnly && !isReadOnly(tool)) return false
    const { startsProgram, calls } = kindTraits(tool)
    if (startsProgram && options.cliTools === false) return false
    return calls ? isNotExcluded(tool) : isSelected(tool)
  })
  const narrowedBy = memoize((exists: Allowed) =>
    memoize((permits: Allowed) => withSteps(ir, (tool) => exists(tool) && serverAllows(tool) && permits(tool))),
  )
  return (context) => narrowedBy(existingFor(context))(context?.permits ?? EVERY_TOOL)
}

/** Throws NOT_ALLOWED for what policy hides. */
export function refuseHidden(ir: Ir, tool: Tool, allowed: Allowed): void {
  if (allowed(tool)) return
  const step = kindTraits(tool).parts[findHiddenCall(ir, tool, allowed)]
  const cause = step ? `, since it hides what step "${step}" runs` : ''
  throw new CallError('NOT_ALLOWED', `This server's policy does not allow "${shortNameOf(ir, tool)}"${cause}.`)
}

export const policyStage: Stage<Tool> =
  ({ ir, allowedFor, existingFor }, next) =>
  async (call) => {
    if (!existingFor(call.context)(call.tool)) throw createRoleRefusal()
    refuseHidden(ir, call.tool, allowedFor(call.context))
    return next(call)
  }

export const scriptPolicyStage: Stage<Script> =
  ({ options }, next) =>
  async (call) => {
    if (options.scripts === false) throw new CallError('NOT_ALLOWED', 'This server runs no scripts.')
    return next(call)
  }

/** The position of the first hidden tool among those that this one runs, or -1. */
const findHiddenCall = (ir: Ir, tool: Tool, allowed: Allowed): number =>
  (kindTraits(tool).calls ?? []).findIndex((id) => {
    const called = toolById(ir, id)
    return !called || !allowed(called)
  })

function withSteps(ir: Ir, allowsAlone: Allowed): Allowed {
  const allows: Allowed = memoize((tool: Tool) => allowsAlone(tool) && findHiddenCall(ir, tool, allows) < 0)
  return allows
}
