// Generators copy a route into `paths` as their framework writes it. Here it becomes OpenAPI's plain `/pets/{id}`.
import type { Param } from '@x-cli/ir'

/** Braces may hold one more pair, as in `{code:[a-z]{2}}` and Postman's `{{id}}`. */
const BRACES = /\{((?:[^{}]|\{[^{}]*\})+)\}/g
/** `:id` and `*rest`, at the start of a segment. */
const BARE_PLACEHOLDER = /(?<=\/)([:*])([A-Za-z_]\w*)(?:\?(?=\/|$))?/g
const DECORATED_NAME = /^\{?(\+|\*{0,2})([^{}:=?+*]+)(\+|\*|\?|[:=].*)?\}?$/s
/** What follows a name that takes the rest of the path. */
const CATCH_ALL = /^(\+|:path|:\.[*+])$/
/** `?page={page}` */
const QUERY_PLACEHOLDER = /^([^=]+)=\{\1\}$/
/** In `x-ms-paths`, this only keeps two paths apart. */
const OVERLOAD_MARK = /^(_?overload|disambiguation_dummy)(=|$)/

interface Name {
  name: string
  location: string
}

/** What a route says of a placeholder beyond its name. */
interface PlaceholderRule {
  spansSegments: boolean
  pattern?: string
}

interface PathTemplate {
  path: string
  rules: Map<string, PlaceholderRule>
}

export function readPathTemplate(written: string, declared: Name[]): PathTemplate {
  const namesIn = (place: string): string[] =>
    declared.filter(({ location }) => location === place).map(({ name }) => name)
  const names = namesIn('path')
  const rules = new Map<string, PlaceholderRule>()
  const braced = written.trimEnd().replace(BARE_PLACEHOLDER, (whole, mark: string, name: string) => {
    const isPlaceholder = names.includes(name) && !written.includes(`{${name}`)
    return isPlaceholder ? `{${mark === '*' ? mark : ''}${name}}` : whole
  })
  const path = braced.replace(BRACES, (whole, inner: string) => {
    if (names.includes(inner)) return whole
    // `{?page,size}` only lists the query's parameters.
    if (/^[?&]/.test(inner)) return ''
    const [, before, bare, after = ''] = DECORATED_NAME.exec(inner) ?? []
    if (bare === undefined) return whole
    const isOtherCase = (known: string): boolean =>
      known.toLowerCase() === bare.trim().toLowerCase() && !written.includes(`{${known}}`)
    const name = names.includes(bare.trim()) ? bare.trim() : (names.find(isOtherCase) ?? bare.trim())
    rules.set(name, resourceRule(after) ?? { spansSegments: Boolean(before) || CATCH_ALL.test(after) })
    return `{${name}}`
  })
  const inQuery = namesIn('query').filter((name) => !names.includes(name))
  return { path: withoutQueryPlaceholders(path, inQuery), rules }
}

/** gRPC's `{name=shelves/*}`, where one star is a segment and two are any number. */
function resourceRule(suffix: string): PlaceholderRule | undefined {
  if (!/^=.*(\/|\*\*)/.test(suffix)) return undefined
  const patternOf = (segment: string): string =>
    segment === '**' ? '.+' : segment === '*' ? '[^/]+' : segment.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
  return { spansSegments: true, pattern: `^${suffix.slice(1).split('/').map(patternOf).join('/')}$` }
}

function withoutQueryPlaceholders(path: string, inQuery: string[]): string {
  const start = path.indexOf('?')
  if (start < 0) return path
  const pieces = path.slice(start + 1).split('&')
  const kept = pieces.filter(
    (piece) => !OVERLOAD_MARK.test(piece) && !inQuery.includes(QUERY_PLACEHOLDER.exec(piece)?.[1] ?? ''),
  )
  return kept.length > 0 ? `${path.slice(0, start)}?${kept.join('&')}` : path.slice(0, start)
}

/** Lets a value keep its slashes where the route says so, or a pattern such as gRPC's `shelves/[^/]+`. */
export function withPlaceholderRule(param: Param, rule: PlaceholderRule | undefined): Param {
  const own = param.schema.pattern
  const isResourceName = own?.includes('/[^/]+')
  if (!rule?.spansSegments && !isResourceName) return param
  // Unanchored, it would let a value go on into another operation's path.
  const pattern = rule?.pattern ?? (isResourceName ? `^(?:${own})$` : own)
  return { ...param, schema: { ...param.schema, ...(pattern && { pattern }) }, allow_reserved: true }
}
