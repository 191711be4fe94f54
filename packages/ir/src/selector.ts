import { didYouMean, InputError, memoize } from '@x-cli/util'
import { kindTraits } from './kinds.js'
import type { Effect, Tool } from './model.js'
import { wishedShortName } from './short-names.js'

type Test = (tool: Tool) => boolean
type Patterns = string | readonly string[] | undefined

const EFFECTS: Effect[] = ['read', 'write', 'delete']

const namesOf = (tool: Tool): string[] => [tool.id, tool.tool_name, tool.operation_id || []].flat()
const tagsOf = (tool: Tool): string[] => [tool.domain ?? [], tool.tags ?? []].flat()

const FIELDS = new Map<string, (glob: string) => Test>([
  ['id', (glob) => byName(glob, namesOf)],
  ['tag', (glob) => matcher(wildcards(glob), tagsOf)],
  ['method', (glob) => matcher(wildcards(glob), (tool) => [kindTraits(tool).request?.method ?? []].flat())],
  ['path', (glob) => matcher(pathWildcards(glob), (tool) => [kindTraits(tool).request?.path ?? []].flat())],
  ['effect', byEffect],
])

/** A mistyped effect would match nothing, and so leave open what an `exclude` was meant to hide. */
function byEffect(name: string): Test {
  const effect = EFFECTS.find((each) => each === name.toLowerCase())
  if (effect) return (tool) => tool.effect === effect
  throw new InputError(`The pattern "effect:${name}" must name read, write or delete.${didYouMean(name, EFFECTS)}`)
}

/** Keeps a tool that matches any `include` pattern, or there is none, and no `exclude`. Throws on a bad pattern. */
export function createSelector({ include, exclude }: { include?: Patterns; exclude?: Patterns }): Test {
  const included = [include ?? []].flat().map(parsePattern)
  const excluded = [exclude ?? []].flat().map(parsePattern)
  return (tool) =>
    (included.length === 0 || included.some((test) => test(tool))) && !excluded.some((test) => test(tool))
}

/** The tools that one pattern selects. A name, tag or path that is written out is looked up. Throws on a bad pattern. */
export function selectByPattern<Kind extends Tool>(tools: Kind[], pattern: string): Kind[] {
  const term = pattern.trim().replace(/^(id|tag|path):\s*|^[a-z*-]+\s+(?=\/)/i, '')
  const isWrittenOut = !/\*|^(method|effect):/i.test(term)
  const candidates = isWrittenOut ? (indexTerms(tools).get(foldTerm(term)) ?? []) : tools
  return [...candidates].filter(parsePattern(pattern)) as Kind[]
}

const foldTerm = (term: string): string => term.replace(/\/+$/, '').toUpperCase()

const indexTerms = memoize((tools: Tool[]) =>
  indexTools(tools, (tool) =>
    [...namesOf(tool), ...tagsOf(tool), wishedShortName(tool) ?? '', kindTraits(tool).request?.path ?? ''].map(
      foldTerm,
    ),
  ),
)

/** The tools under each of their keys, in the order given. */
export function indexTools<Kind extends Tool>(
  tools: Kind[],
  listKeys: (tool: Kind) => string[],
): Map<string, Set<Kind>> {
  const index = new Map<string, Set<Kind>>()
  for (const tool of tools)
    for (const key of listKeys(tool)) index.set(key, (index.get(key) ?? new Set<Kind>()).add(tool))
  return index
}

function parsePattern(written: string): Test {
  const pattern = written.trim()
  const [, name, glob] = /^([a-z]+):\s*(.*)$/is.exec(pattern) ?? []
  if (name !== undefined && glob !== undefined) return field(name.toLowerCase(), glob)
  if (pattern.startsWith('/')) return field('path', pattern)
  const [, method, path] = /^([a-z*-]+)\s+(\/.*)$/is.exec(pattern) ?? []
  if (!method || !path) return byName(pattern, (tool) => [...namesOf(tool), ...tagsOf(tool)])
  const tests = [field('method', method), field('path', path)]
  return (tool) => tests.every((test) => test(tool))
}

function field(name: string, glob: string): Test {
  const test = FIELDS.get(name)?.(glob)
  if (test) return test
  const hint = didYouMean(name, FIELDS.keys())
  throw new InputError(`The pattern "${name}:${glob}" must select by id, tag, method, path or effect.${hint}`)
}

/** A short name counts only when it is written out, so that a wildcard such as `get*` reaches no more than it says. */
function byName(glob: string, valuesOf: (tool: Tool) => string[]): Test {
  const matches = matcher(wildcards(glob), valuesOf)
  return glob.includes('*') ? matches : (tool) => matches(tool) || wishedShortName(tool) === glob
}

function matcher(source: string, valuesOf: (tool: Tool) => string[]): Test {
  const expression = new RegExp(`^${source}$`, 'is')
  return (tool) => valuesOf(tool).some((value) => expression.test(value))
}

// Not a glob library: braces and parentheses are ordinary characters in paths and tags.
const literal = (text: string): string => text.replace(/[\\^$.+?()[\]{}|]/g, '\\$&')
const wildcards = (glob: string): string => literal(glob).replace(/\*+/g, '.*')

function pathWildcards(glob: string): string {
  const source = literal(glob.replace(/\/$/, '')).replace(/\/\*\*?(?=\/|$)|\*+/g, (stars) => {
    if (stars === '/**') return '(?:/.*)?'
    if (stars === '/*') return '/[^/]+'
    return stars === '*' ? '[^/]*' : '.*'
  })
  return `${source}/?`
}
