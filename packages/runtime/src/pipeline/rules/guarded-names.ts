// Holds `fixed` and `hide` for the names that are left in a call once its declared arguments are gone.

import { isEquality, type Tool } from '@x-cli/ir'
import { foldSpelling, isRecord } from '@x-cli/util'
import { hasRule } from '../../core/used-rules.js'
import type { Stage } from '../stage.js'
import { readGuardValue } from './fixed-values.js'
import { checkNamedValues, type NameCheck } from './named-values.js'
import { isSameValue, refusal } from './removed-arguments.js'

export const guardedNamesStage: Stage<Tool> = ({ ir, options }, next) => {
  if (!hasRule(ir, 'guards')) return next
  return async (call) => {
    const guards = call.tool.rules?.guards ?? []
    const checks = guards.map(
      (guard): NameCheck => ({
        ...guard,
        allows: (value, after) =>
          isEquality(after) && holdsOnly(value, readGuardValue(guard, call.context, options.env)),
        refuse: (advice) => refusal({ field: [guard.name], schema: {}, ...guard }, advice),
      }),
    )
    if (checks.length > 0) checkNamedValues(call, checks, ir.schemas)
    return next(call)
  }
}

/** A call may repeat the fixed value, also in a list or as `{ eq }`. */
function holdsOnly(given: unknown, fixed: unknown): boolean {
  if (fixed === undefined) return false
  if (isSameValue(given, fixed)) return true
  if (Array.isArray(given)) return given.length > 0 && given.every((item) => holdsOnly(item, fixed))
  return (
    isRecord(given) &&
    Object.entries(given).every(([key, inner]) => isEquality([foldSpelling(key)]) && holdsOnly(inner, fixed))
  )
}
