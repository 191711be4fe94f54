// A redirect's address is a request too, and may not undo what `fixed` and `hide` did to the first one.

import {
  CallError,
  type Endpoint,
  everyTool,
  type FixedArgument,
  type Ir,
  isEquality,
  kindTraits,
  type NameGuard,
  type RemovedArgument,
} from '@x-cli/ir'
import { foldSpelling, levelsAfter, memoize, percentDecode, splitLevels, splitOnce } from '@x-cli/util'
import type { Environment } from '../../core/options.js'
import type { GuardRedirect } from '../../net/redirects.js'
import { barePath, matchSegments, piecesOf } from '../../routing/path-template.js'
import type { Invocation } from '../stage.js'
import { fixedValues, readGuardValue } from './fixed-values.js'

/** A signature covers the whole query, as in the addresses of S3 and Azure. */
const SIGNED = /(^|&)[\w-]*sig(nature)?=/i

const splitPath = (path: string): string[] => path.split('/').filter(Boolean)

const listRoutes = memoize((ir: Ir) =>
  everyTool(ir).flatMap((tool) => {
    const { request } = kindTraits(tool)
    return request ? { endpoint: request, segments: splitPath(barePath(request.path)) } : []
  }),
)

const refusal = (name: string, rule: string): CallError =>
  new CallError(
    'NOT_ALLOWED',
    `The backend redirected to an address that sets "${name}" against this skill's rules, so it was not opened.`,
    { rule },
  )

const listTexts = (value: unknown): string[] =>
  value === undefined ? [] : [String(value), ...[value].flat().map(String)]

const listQueryNames = (removed: RemovedArgument): string[] =>
  'param' in removed && removed.param.location === 'query' ? [removed.param.name] : []

export function guardRedirects(
  ir: Ir,
  call: Invocation<Endpoint>,
  env: Environment | undefined,
): GuardRedirect | undefined {
  const { tool, fixed = [], context, secrets } = call
  if (!(tool.rules?.guards ?? tool.rules?.fixed ?? tool.rules?.hide)) return undefined
  return (next, base) => {
    const [path, query] = splitOnce(next.target, '?')
    refuseOtherQuery(query, call, env)
    let pairs = query ? query.split('&') : []
    if (next.foreign) {
      // The address may repeat the query that it answers.
      if (secrets) pairs = pairs.filter((pair) => secrets.redact(percentDecode(pair)) === percentDecode(pair))
    } else if (path.startsWith(base)) {
      const given = splitPath(path.slice(base.length)).map(percentDecode)
      const routes = listRoutes(ir).filter(({ endpoint }) => endpoint.api === tool.api)
      const readFixed = (endpoint: Endpoint): FixedArgument[] => fixedValues(endpoint, context, env, ir.schemas)
      for (const route of routes) refuseOtherPath(route, given, routes, readFixed)
      const target = findTarget(routes, next.method, given)
      if (target ?? !SIGNED.test(query)) pairs.push(...listDroppedPairs(query, target ? readFixed(target) : fixed))
    }
    return { ...next, target: pairs.length > 0 ? `${path}?${pairs.join('&')}` : path }
  }
}

function refuseOtherQuery(
  query: string,
  { tool, fixed = [], context }: Invocation<Endpoint>,
  env: Environment | undefined,
): void {
  const { guards = [], hide = [] } = tool.rules ?? {}
  const names: NameGuard[] = [
    ...guards
      .filter((guard) => (guard.in ?? 'query') === 'query')
      .map((guard) => ('value' in guard ? { ...guard, value: readGuardValue(guard, context, env) } : guard)),
    ...fixed.flatMap((each) => listQueryNames(each).map((name) => ({ name, value: each.value }))),
    ...hide.flatMap(listQueryNames).map((name) => ({ name })),
  ]
  for (const [key, given] of new URLSearchParams(query)) {
    const findAfter = ({ name }: NameGuard): string[] | undefined => levelsAfter(splitLevels(key), foldSpelling(name))
    const named = names.filter(findAfter)
    const isSame = (guard: NameGuard): boolean =>
      isEquality(findAfter(guard) ?? []) && listTexts(guard.value).includes(given)
    if (named[0] && !named.some(isSame)) throw refusal(named[0].name, 'value' in named[0] ? 'fixed' : 'hide')
  }
}

/** A redirect that only adds a slash often drops the query, and with it the tenant. */
const listDroppedPairs = (query: string, fixed: FixedArgument[]): string[] =>
  fixed.flatMap((each) =>
    listQueryNames(each)
      .filter((name) => !new URLSearchParams(query).has(name))
      .flatMap((name) => [each.value].flat().map((item) => new URLSearchParams({ [name]: String(item) }).toString())),
  )

/** Of several routes that fit, the one with the fewest placeholders. */
function findTarget(routes: Route[], method: string, given: string[]): Endpoint | undefined {
  const count = ({ segments }: Route): number => segments.filter((segment) => segment.includes('{')).length
  const fitting = routes.filter(({ endpoint, segments }) => endpoint.method === method && fitsWhole(segments, given))
  return fitting.sort((one, other) => count(one) - count(other))[0]?.endpoint
}

type Route = ReturnType<typeof listRoutes>[number]

const fitsWhole = (segments: string[], given: string[]): boolean =>
  segments.length === given.length && matchSegments(segments.map(piecesOf), given) !== undefined

/** Whatever lies under `/tenants/{id}` is that tenant's, also where the document does not list it. */
function refuseOtherPath(
  { endpoint, segments }: Route,
  given: string[],
  routes: Route[],
  readFixed: (endpoint: Endpoint) => FixedArgument[],
): void {
  for (const [index, each] of (endpoint.rules?.fixed ?? []).entries()) {
    if (!('param' in each) || each.param.location !== 'path') continue
    const { name } = each.param
    const at = segments.findIndex((segment) => segment.includes(`{${name}}`))
    const found = matchSegments(segments.slice(0, at + 1).map(piecesOf), given)?.[name]
    if (found === undefined || (at === 0 && !fitsWhole(segments, given))) continue
    // Gitea has `/repos/search` beside `/repos/{owner}/{repo}`.
    const isLiteral = routes.some((other) => other.segments[at] === given[at] && fitsWhole(other.segments, given))
    if (!isLiteral && found !== String(readFixed(endpoint)[index]?.value)) throw refusal(name, 'fixed')
  }
}
