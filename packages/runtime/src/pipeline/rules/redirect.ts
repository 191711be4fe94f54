// A redirect's address is a request too, and may not undo what `fixed` and `hide` did to the first one.

import { CallError, type Endpoint, everyTool, type FixedArgument, type Ir, isEquality, kindTraits } from '@x-cli/ir'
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

export function guardRedirects(
  ir: Ir,
  { tool, fixed = [], context, secrets }: Invocation<Endpoint>,
  env: Environment | undefined,
): GuardRedirect | undefined {
  const { guards = [], hide = [] } = tool.rules ?? {}
  if (guards.length + fixed.length + hide.length === 0) return undefined
  return (next, base) => {
    const [path, query] = splitOnce(next.target, '?')
    const inQuery = (removed: (typeof hide)[number]): string[] =>
      'param' in removed && removed.param.location === 'query' ? [removed.param.name] : []
    const names = [
      ...guards.flatMap((guard) =>
        guard.in && guard.in !== 'query'
          ? []
          : { name: guard.name, rule: 'value' in guard ? 'fixed' : 'hide', value: readGuardValue(guard, context, env) },
      ),
      ...fixed.flatMap((each) => inQuery(each).map((name) => ({ name, rule: 'fixed', value: each.value }))),
      ...hide.flatMap((each) => inQuery(each).map((name) => ({ name, rule: 'hide', value: undefined }))),
    ]
    let pairs = query ? query.split('&') : []
    for (const [key, given] of new URLSearchParams(query)) {
      const named = names.flatMap((each) => {
        const after = levelsAfter(splitLevels(key), foldSpelling(each.name))
        return after ? { ...each, isSame: isEquality(after) && listTexts(each.value).includes(given) } : []
      })
      if (named[0] && !named.some(({ isSame }) => isSame)) throw refusal(named[0].name, named[0].rule)
    }
    if (next.foreign) {
      // The address may repeat the query that it answers.
      if (secrets) pairs = pairs.filter((pair) => secrets.redact(percentDecode(pair)) === percentDecode(pair))
    } else if (path.startsWith(base)) {
      const given = splitPath(path.slice(base.length)).map(percentDecode)
      const routes = listRoutes(ir).filter(({ endpoint }) => endpoint.api === tool.api)
      const readFixed = (endpoint: Endpoint): FixedArgument[] => fixedValues(endpoint, context, env, ir.schemas)
      for (const route of routes) refuseOtherPath(route, given, routes, readFixed)
      // A redirect that only adds a slash often drops the query, and with it the tenant.
      const target = routes
        .filter(({ endpoint, segments }) => endpoint.method === next.method && fitsWhole(segments, given))
        .sort(
          (one, other) => one.endpoint.params.filter(isInPath).length - other.endpoint.params.filter(isInPath).length,
        )[0]
      for (const each of target ? readFixed(target.endpoint) : SIGNED.test(query) ? [] : fixed) {
        const [name] = inQuery(each)
        if (name === undefined || new URLSearchParams(query).has(name)) continue
        pairs.push(
          ...[each.value].flat().map((item) => `${encodeURIComponent(name)}=${encodeURIComponent(String(item))}`),
        )
      }
    }
    return { ...next, target: pairs.length > 0 ? `${path}?${pairs.join('&')}` : path }
  }
}

type Route = ReturnType<typeof listRoutes>[number]

const isInPath = ({ location }: { location: string }): boolean => location === 'path'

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
    if (!('param' in each) || !isInPath(each.param)) continue
    const { name } = each.param
    const at = segments.findIndex((segment) => segment.includes(`{${name}}`))
    const found = matchSegments(segments.slice(0, at + 1).map(piecesOf), given)?.[name]
    if (found === undefined || (at === 0 && !fitsWhole(segments, given))) continue
    // Gitea has `/repos/search` beside `/repos/{owner}/{repo}`.
    const isLiteral = routes.some((other) => other.segments[at] === given[at] && fitsWhole(other.segments, given))
    if (!isLiteral && found !== String(readFixed(endpoint)[index]?.value)) throw refusal(name, 'fixed')
  }
}
