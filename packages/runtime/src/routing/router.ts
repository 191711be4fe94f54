import { type Ir, kindTraits, routeOf, type Tool, toolsOf } from '@x-cli/ir'
import { memoize, splitOnce } from '@x-cli/util'
import { testOf } from '../core/patterns.js'
import { chooseByQuery, withoutFixedQuery } from './fixed-query.js'
import { barePath, joinedAt, matchSegments, type Pieces, piecesOf, spanningParam } from './path-template.js'

export interface Match {
  tool: Tool
  /** The placeholders' values, still percent-encoded, since their delimiters are not. */
  values: Record<string, string>
  /** The query as sent, less the pieces that belong to the route. */
  query: string
}

interface Route {
  tool: Tool
  method: string
  segments: Pieces[]
}

type PathMatch = Route & Pick<Match, 'values'>

/** The tools at a path and query, by upper-case method. The path may begin with that of the document's server. */
export function toolsAt(ir: Ir, target: string): Map<string, Match> {
  const [path, query] = splitOnce(target, '?')
  const base = basePathOf(ir)
  const belowBase = base && path.startsWith(`${base}/`) ? path.slice(base.length) : undefined
  const whole = matchRoutes(ir, path)
  const exact = whole.length > 0 || belowBase === undefined ? whole : matchRoutes(ir, belowBase)
  const found = [...exact, ...matchSpanningRoutes(ir, belowBase ?? path)]
  const matches = new Map<string, Match>()
  for (const method of new Set(found.map((route) => route.method))) {
    const routes = found.filter((route) => route.method === method)
    const atBestPath = routes.filter(({ segments }) => `${segments}` === `${routes[0]?.segments}`)
    const best = chooseByQuery(atBestPath, query)
    if (best) matches.set(method, { tool: best.tool, values: best.values, query: withoutFixedQuery(best.tool, query) })
  }
  return matches
}

export const basePathOf = (ir: Ir): string =>
  (ir.base_url ?? '').replace(/^([a-z]+:)?\/\/[^/]*/i, '').replace(/\/$/, '')

/** A literal segment wins over a placeholder, from the left. */
function matchRoutes(ir: Ir, pathname: string): PathMatch[] {
  const matches: PathMatch[] = []
  const given = pathname.split('/')
  for (const route of routesByLength(ir).get(given.length) ?? []) {
    const values = matchSegments(route.segments, given)
    if (values) matches.push({ ...route, values })
  }
  return matches
}

/** Routes in which one value keeps its slashes, such as `/files/{path}`. Its pattern tells such routes apart. */
function* matchSpanningRoutes(ir: Ir, pathname: string): Generator<PathMatch> {
  const routes = spanningRoutes(ir)
  const given = routes.length > 0 ? pathname.split('/') : []
  for (const { tool, method, segments, name, place, fits } of routes) {
    const extra = given.length - segments.length
    if (extra <= 0) continue
    const values = matchSegments(segments, joinedAt(given, place, extra))
    if (values && fits(values[name] ?? '') !== false) yield { tool, method, segments, values }
  }
}

const spanningRoutes = memoize((ir: Ir) =>
  // The longest route says the most, so it is tried first.
  [...routesByLength(ir).values()]
    .reverse()
    .flat()
    .flatMap((route) => {
      const { request } = kindTraits(route.tool)
      const param = request && spanningParam(request)
      if (!param) return []
      const place = route.segments.findIndex((pieces) => pieces.some((piece, at) => at % 2 && piece === param.name))
      return place < 0 ? [] : { ...route, name: param.name, place, fits: testOf(param.schema.pattern ?? '') }
    }),
)

const routesByLength = memoize((ir: Ir) => {
  const routes = toolsOf(ir).map((tool): Route => {
    const { method, path } = routeOf(tool)
    const segments = barePath(path).split('/').map(encodedPiecesOf)
    return { tool, method: method.toUpperCase(), segments }
  })
  const byLength = new Map<number, Route[]>()
  for (const route of routes.sort(bySpecificity)) {
    const sameLength = byLength.get(route.segments.length) ?? []
    byLength.set(route.segments.length, sameLength)
    sameLength.push(route)
  }
  return byLength
})

/** Literal text is held as a URL holds it, so that a Chinese path matches its encoded form. */
const encodedPiecesOf = (segment: string): Pieces =>
  piecesOf(segment).map((piece, at) => (at % 2 ? piece : piece.replace(/[^!-~]+/gu, encodeURIComponent)))

const looseness = (pieces: Pieces = []): number =>
  pieces.length === 1 ? 0 : pieces.some((piece, at) => at % 2 === 0 && piece) ? 1 : 2

function bySpecificity(one: Route, other: Route): number {
  if (one.segments.length !== other.segments.length) return one.segments.length - other.segments.length
  const differences = one.segments.map((pieces, at) => looseness(pieces) - looseness(other.segments[at]))
  return differences.find((difference) => difference !== 0) ?? 0
}
