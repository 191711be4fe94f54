// What --jwt-tool-scopes tells a client, so that it can ask its user for more.
import { type Catalogue, permitsScopes } from '@x-cli/runtime'
import { isHidden } from '@x-cli/runtime/http'
import { memoize } from '@x-cli/util'

/** The scopes that the served operations name, a workflow's own included. */
export const toolScopes = memoize((catalogue: Catalogue): string[] => {
  const tools = [...catalogue.tools(), ...Object.values(catalogue.ir.workflow_only ?? {})]
  const requirements = tools.flatMap((tool) => tool.security ?? [])
  return [...new Set(requirements.flatMap((requirement) => Object.values(requirement).flat()))].sort()
})

/** Scopes that would let the caller run a tool, none of them spare. Empty where it may already, or no scope would help. */
export function missingScopes(catalogue: Catalogue, name: string, granted: string[]): string[] {
  const isEnough = (more: string[]): boolean =>
    !isHidden(catalogue, name, { permits: permitsScopes([...granted, ...more]) })
  if (isEnough([])) return []
  let needed = toolScopes(catalogue).filter((scope) => !granted.includes(scope))
  if (!isEnough(needed)) return []
  // Of alternatives, the ones that open the most are dropped first, so that the narrowest is asked for.
  const reach = (scope: string): number => catalogue.tools({ permits: permitsScopes([...granted, scope]) }).length
  const widestFirst = needed.map((scope) => ({ scope, reach: reach(scope) })).sort((a, b) => b.reach - a.reach)
  for (const { scope } of widestFirst) {
    const rest = needed.filter((other) => other !== scope)
    if (isEnough(rest)) needed = rest
  }
  return needed
}
