import type { Ir, Tool } from '@x-cli/ir/model'
import { isRecord, memoize } from '@x-cli/ir/records'
import { createSelector } from '@x-cli/ir/selector'
import { findTool, isReadOnly } from '@x-cli/ir/tools'
import { toolsAt } from './router.js'
import type { CallContext, PolicyOptions } from './types.js'

export type Allowed = (tool: Tool) => boolean

/** Says what a caller may use. A workflow goes with any tool that it runs, or it would be a way around the policy. */
export function createPolicy(ir: Ir, options: PolicyOptions): (context?: CallContext) => Allowed {
  const isSelected = createSelector(options)
  const isNotExcluded = createSelector({ exclude: options.exclude })
  const serverAllows = withSteps(ir, (tool) => {
    if (options.readOnly && !isReadOnly(tool)) return false
    if (tool.kind === 'cli' && options.cliTools === false) return false
    return tool.kind === 'workflow' ? isNotExcluded(tool) : isSelected(tool)
  })
  const narrowedBy = memoize((permits: Allowed) => withSteps(ir, (tool) => serverAllows(tool) && permits(tool)))
  return (context) => (context?.permits ? narrowedBy(context.permits) : serverAllows)
}

/** For a relate that the backend wrote itself, which may have any form. */
export function leadsToForbidden(ir: Ir, relate: unknown, allowed: Allowed): boolean {
  if (!isRecord(relate) || typeof relate.path !== 'string') return false
  const match = toolsAt(ir, relate.path.replace(/\?.*/s, '')).get(String(relate.method ?? 'GET').toUpperCase())
  return match !== undefined && !allowed(match.tool)
}

function withSteps(ir: Ir, allowsAlone: Allowed): Allowed {
  const allows: Allowed = memoize((tool: Tool) => {
    if (!allowsAlone(tool)) return false
    if (tool.kind !== 'workflow') return true
    return tool.steps.every(({ target }) => {
      const stepTool = findTool(ir, target)
      return stepTool !== undefined && allows(stepTool)
    })
  })
  return allows
}
