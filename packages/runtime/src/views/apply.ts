// `_apply`: a call's own tool applies its plan, so that a door needs no script tool for that.
import { APPLY_ARG, CallError, PLAN_ARG, type Tool } from '@x-cli/ir'
import { isEqual, isRecord } from '@x-cli/util'
import { parseArguments } from '../core/parse-call.js'
import type { CallContext } from '../core/types.js'
import type { Draft } from '../pipeline/plans/draft.js'
import type { Pipeline } from '../pipeline/stage.js'

export interface Applying {
  id: string
  /** With the `_confirm` that came among the arguments. */
  context: CallContext
  /** Throws INVALID_ARGUMENTS unless the plan is that of this call. */
  check(draft: Draft): void
}

/** Undefined for a call that applies no plan. */
export function parseApply(
  pipeline: Pipeline,
  name: string,
  given: unknown,
  caller: CallContext,
): Applying | undefined {
  const all = typeof given === 'string' && given.includes(APPLY_ARG) ? parseArguments(given) : given
  if (!isRecord(all) || !all[APPLY_ARG]) return undefined
  const tool: Tool = pipeline.find(name, caller)
  if (Object.hasOwn(tool.input.properties, APPLY_ARG)) return undefined
  const { [APPLY_ARG]: id, ...args } = all
  const { input, consent, mode } = pipeline.parse(tool, { arguments: args }, caller)
  if (typeof id !== 'string' || mode === 'plan')
    throw new CallError('INVALID_ARGUMENTS', `${APPLY_ARG} takes a plan's id, and no ${PLAN_ARG}. Nothing was written.`)
  return {
    id,
    context: { ...caller, confirm: consent },
    check(draft) {
      if (draft.tool === tool.id && (isEqual(input, { arguments: {} }) || isEqual(input, draft.input))) return
      throw new CallError('INVALID_ARGUMENTS', 'That plan is for another tool or other arguments. Nothing was written.')
    },
  }
}
