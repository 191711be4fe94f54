// --jwt-tool-scopes: what it permits, and what it tells a client so that it can ask its user for more.
import { listRoles, shortNameOf, type Tool } from '@x-cli/ir'
import { type CallContext, type Catalogue, createScopeTest, lacksScopes, listScopeChoices } from '@x-cli/runtime'
import { isHidden } from '@x-cli/runtime/http'
import { memoize, UsageError } from '@x-cli/util'
import { log } from './log.js'

const MAX_NAMED = 10
const CURE = 'Add `security` scopes to the document, or open an operation to every caller with --jwt-unscoped PATTERN.'

const listServed = (catalogue: Catalogue): Tool[] => [
  ...catalogue.tools({ roles: listRoles(catalogue.ir) }),
  ...Object.values(catalogue.ir.workflow_only ?? {}),
]

/** The scopes that the served operations name, a workflow's own included. */
export const listToolScopes = memoize((catalogue: Catalogue): string[] =>
  [...new Set(listServed(catalogue).flatMap(listScopeChoices).flat())].sort(),
)

export class ToolScopes {
  readonly permit: ReturnType<typeof createScopeTest>

  constructor(unscoped?: string[]) {
    this.permit = createScopeTest(unscoped)
  }

  /** Throws a UsageError where scopes would decide nothing, and logs the operations that nobody can call. */
  check(catalogue: Catalogue): void {
    if (listToolScopes(catalogue).length === 0) {
      throw new UsageError(
        '--jwt-tool-scopes cannot tell callers apart, since no served operation names a scope. Add `security` scopes to the document, or leave the flag out and give the operations the rule `roles`.',
      )
    }
    const permits = this.permit([])
    const closed = listServed(catalogue).filter((tool) => lacksScopes(tool) && !permits(tool))
    if (closed.length === 0) return
    log('warn', 'unscoped', {
      message: `Nobody can call an operation that names no scope. ${CURE}`,
      count: closed.length,
      tools: closed
        .slice(0, MAX_NAMED)
        .map((tool) => shortNameOf(catalogue.ir, tool))
        .join(', '),
    })
  }

  /** Says why no scope would let the caller run a tool, where that is so. */
  explainClosed(catalogue: Catalogue, name: string, { roles }: CallContext): string | undefined {
    const permits = this.permit(listToolScopes(catalogue))
    if (!isHidden(catalogue, name, { roles, permits }) || isHidden(catalogue, name, { roles })) return undefined
    return `${JSON.stringify(name)} runs an operation that names no scope, so --jwt-tool-scopes lets nobody call it. For the server's owner: ${CURE}`
  }

  /** Scopes that would let the caller run a tool, none of them spare. Empty where it may already, or no scope would help. */
  findMissing(catalogue: Catalogue, name: string, { roles }: CallContext, granted: string[]): string[] {
    const withMore = (more: string[]): CallContext => ({ roles, permits: this.permit([...granted, ...more]) })
    const isEnough = (more: string[]): boolean => !isHidden(catalogue, name, withMore(more))
    if (isEnough([])) return []
    let needed = listToolScopes(catalogue).filter((scope) => !granted.includes(scope))
    if (!isEnough(needed)) return []
    // Of alternatives, the ones that open the most are dropped first, so that the narrowest is asked for.
    const reach = (scope: string): number => catalogue.tools(withMore([scope])).length
    const widestFirst = needed.map((scope) => ({ scope, reach: reach(scope) })).sort((a, b) => b.reach - a.reach)
    for (const { scope } of widestFirst) {
      const rest = needed.filter((other) => other !== scope)
      if (isEnough(rest)) needed = rest
    }
    return needed
  }
}
