// A path value can spell another route: `/users/{id}` with "export" is `/users/export`, which policy may hide.

import { unescape as percentDecoded } from 'node:querystring'
import type { Endpoint, Ir, RequestParts } from '@x-cli/ir'
import { CallError, toolsOf } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import { writeTarget } from '@x-cli/wire'
import type { CallContext } from '../core/types.js'
import { type Sender, withSend } from '../execute/http.js'
import { asInvalidArguments } from '../net/outgoing.js'
import { barePath, joinedAt, matchSegments, piecesOf, spanningParam } from '../routing/path-template.js'
import { splitTarget } from '../routing/router.js'
import type { Allowed } from './policy.js'

/** As the most lenient backends read a path: decoded, in any letter case, with or without a last slash. */
const lenientSegments = (path: string): string[] => percentDecoded(path).toLowerCase().split('/').filter(Boolean)

const outlineOf = memoize((endpoint: Endpoint) => {
  const texts = lenientSegments(barePath(endpoint.path))
  const spanning = spanningParam(endpoint)
  return {
    segments: texts.map(piecesOf),
    spanningPlace: spanning ? texts.findIndex((text) => text.includes(`{${spanning.name.toLowerCase()}}`)) : -1,
    literalLength: texts.join('/').replace(/\{[^{}]+\}/g, '').length,
  }
})

function fits(endpoint: Endpoint, given: string[]): boolean {
  const { segments, spanningPlace: place } = outlineOf(endpoint)
  const extra = given.length - segments.length
  if (extra < 0 || (extra > 0 && place < 0)) return false
  return matchSegments(segments, extra ? joinedAt(given, place, extra) : given) !== undefined
}

/** Only a route with more literal text than the call's own can take the call from it. */
function isRival(other: Endpoint, own: Endpoint): boolean {
  if (other.method !== own.method || other.server !== own.server || !own.path.includes('{')) return false
  return outlineOf(other).literalLength > outlineOf(own).literalLength
}

/** A backend that refuses a call whose path also fits a hidden route. */
export function withRouteGuard(ir: Ir, backend: Sender, allowedFor: (context: CallContext) => Allowed): Sender {
  const rivalsOf = memoize((endpoint: Endpoint) =>
    toolsOf(ir).filter((tool): tool is Endpoint => tool.kind === 'endpoint' && isRival(tool, endpoint)),
  )
  function spellsHidden(endpoint: Endpoint, parts: RequestParts, allowed: Allowed): boolean {
    const rivals = rivalsOf(endpoint)
    if (rivals.length === 0) return false
    const [path] = splitTarget(asInvalidArguments(() => writeTarget(endpoint, parts)))
    const given = lenientSegments(path)
    return rivals.some((rival) => fits(rival, given) && !allowed(rival))
  }
  return withSend(backend, async (endpoint, parts, context = {}) => {
    if (spellsHidden(endpoint, parts, allowedFor(context))) {
      throw new CallError('NOT_ALLOWED', "These path values spell a route that this server's policy does not allow.")
    }
    return backend.send(endpoint, parts, context)
  })
}
