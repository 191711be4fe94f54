// A path value can spell another route: `/users/{id}` with "export" is `/users/export`, which policy may hide or rules may bind.

import { CallError, type Endpoint, isReadOnly, type Tool } from '@x-cli/ir'
import { memoize, percentDecode, splitOnce } from '@x-cli/util'
import { buildTarget } from '@x-cli/wire'
import { BINDING_RULES, ruleName } from '../core/used-rules.js'
import { asInvalidArguments } from '../net/outgoing.js'
import { barePath, joinedAt, matchSegments, piecesOf, spanningParam } from '../routing/path-template.js'
import { partsToSend } from '../validate/parts.js'
import type { Allowed, Stage } from './stage.js'

/** As the most lenient backends read a path: decoded, in any letter case, with or without a last slash. */
const lenientSegments = (path: string): string[] => percentDecode(path).toLowerCase().split('/').filter(Boolean)

const outlineOf = memoize((endpoint: Endpoint) => {
  const texts = lenientSegments(barePath(endpoint.path))
  const spanning = spanningParam(endpoint)
  return {
    segments: texts.map(piecesOf),
    spanningPlace: spanning ? texts.findIndex((text) => text.includes(`{${spanning.name.toLowerCase()}}`)) : -1,
  }
})

const literalLengthOf = memoize(
  ({ path }: Endpoint) =>
    lenientSegments(barePath(path))
      .join('/')
      .replace(/\{[^{}]+\}/g, '').length,
)

function fits(endpoint: Endpoint, given: string[]): boolean {
  const { segments, spanningPlace: place } = outlineOf(endpoint)
  const extra = given.length - segments.length
  if (extra < 0 || (extra > 0 && place < 0)) return false
  return matchSegments(segments, extra ? joinedAt(given, place, extra) : given) !== undefined
}

/** Values may hold slashes, so only the text before the first of them tells two routes apart. */
function mayOverlap(one: Endpoint, other: Endpoint): boolean {
  const [first, second] = [startOf(one), startOf(other)]
  return first.startsWith(second) || second.startsWith(first)
}

const startOf = memoize(({ path }: Endpoint) => lenientSegments(barePath(path)).join('/').replace(/\{.*/, ''))

/** Only a route with more literal text than the call's own can take the call from it. */
function isRival(other: Endpoint, own: Endpoint): boolean {
  if (other.method !== own.method || other.api !== own.api || other.server !== own.server || !own.path.includes('{'))
    return false
  return literalLengthOf(other) > literalLengthOf(own) && mayOverlap(other, own)
}

/** The rule that a call would get round by reaching this other route. */
function ruleEscaped(own: Tool, rival: Endpoint): string | undefined {
  const rule = BINDING_RULES.find((name) => rival.rules?.[name])
  return rule ? ruleName(rule) : isReadOnly(own) && !isReadOnly(rival) ? 'readOnly' : undefined
}

/** Refuses a call whose path also fits a route that is hidden or has rules. */
export const routeGuardStage: Stage<Endpoint> = ({ ir, allowedFor }, next) => {
  const rivalsOf = memoize((endpoint: Endpoint) =>
    Object.values({ ...ir.endpoints, ...ir.workflow_only }).filter((other) => isRival(other, endpoint)),
  )
  function rivalsSpelt(endpoint: Endpoint, args: Record<string, unknown>, allowed: Allowed): Endpoint[] {
    const rivals = rivalsOf(endpoint)
    if (rivals.length === 0) return []
    const target = asInvalidArguments(() => buildTarget(endpoint, partsToSend(endpoint, args)))
    const given = lenientSegments(splitOnce(target, '?')[0])
    return rivals.filter((rival) => fits(rival, given) && (ruleEscaped(endpoint, rival) || !allowed(rival)))
  }
  return async (call) => {
    const spelt = rivalsSpelt(call.tool, call.arguments, allowedFor(call.context))
    for (const rival of spelt) {
      const rule = ruleEscaped(call.tool, rival)
      if (rule)
        throw new CallError('NOT_ALLOWED', 'These path values spell a route that has rules of its own.', { rule })
    }
    if (spelt.length > 0) {
      throw new CallError('NOT_ALLOWED', "These path values spell a route that this server's policy does not allow.")
    }
    return next(call)
  }
}
