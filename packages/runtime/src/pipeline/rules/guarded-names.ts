// Finds a fixed or hidden name where no schema declares it: in free-form values, in text and in a JSON Patch.

import type { NameGuard, RequestParts, Schemas, Tool } from '@x-cli/ir'
import { ANY_DEPTH, BODY_ARG, CallError, isEquality, kindTraits, shapeOf, takesFile } from '@x-cli/ir'
import { foldSpelling, ifPossible, isRecord, levelsAfter, memoize, own, percentDecode, splitLevels } from '@x-cli/util'
import { parseJson } from '@x-cli/wire'
import type { Arguments } from '../../core/types.js'
import { refuseDeep } from '../../validate/values.js'
import { isFileValue, isSameValue, refusal } from './removed-arguments.js'

interface Search {
  guards: (NameGuard & { folded: string })[]
  /** A guard's value for this caller, if it has one. */
  readValue(guard: NameGuard): unknown
  tool: Tool
}

/** A name is never spelt with more levels than this. */
const MAX_LEVELS = 8
/** The media types whose text is made of fields. */
const STRUCTURED_TYPE = /json|xml|yaml|csv|tab-separated|urlencoded/i
const WORD = /[\p{L}\p{N}_.[\]-]+/gu
/** What follows a name in a form, in JSON, in a search such as `tenant:7`, and in an OData or RSQL filter. */
const OPERATOR = /["']?\s*[=<>!~]|["']\s*:|:(?![\s/])|\s+(eq|ne|in|gt|ge|lt|le)\b/iy
/** The keys under which a filter or a custom field names what its `value` is for, as in Superset and Jira. */
const NAMING_KEY = /^(field(name|id)?|name|key|col(umn)?|attribute|property(name)?)$/

const foldGuards = memoize((guards: NameGuard[]) =>
  guards.map((guard) => ({ ...guard, folded: foldSpelling(guard.name) })),
)
const NO_GUARDS: NameGuard[] = []

/** Throws where a call gives a guarded name anything but its fixed value. */
export function refuseGuardedNames(
  tool: Tool,
  { arguments: args, undeclared }: { arguments: Arguments; undeclared?: RequestParts },
  readValue: Search['readValue'],
  schemas: Schemas,
): void {
  const all = foldGuards(tool.rules?.guards ?? NO_GUARDS)
  const within = (location: NameGuard['in']): Search => ({
    guards: all.filter((guard) => !guard.in || guard.in === location),
    readValue,
    tool,
  })
  const { request } = kindTraits(tool)
  if (!request) {
    visit(args, [], true, within(undefined))
    return
  }
  for (const { arg, name, location } of request.params) {
    const isQuery = location !== 'path' && location !== 'header'
    if (own(args, arg) !== undefined) visit({ [name]: args[arg] }, [], isQuery, within(location))
  }
  const { query, headers, cookies } = undeclared ?? {}
  visit([query, headers, cookies], [], true, { guards: all, readValue, tool })
  const body = own(args, BODY_ARG) ?? undeclared?.body
  refuseOpaqueBody(body, within('body'), schemas)
  visit(body, [], typeof body === 'string', within('body'))
}

const refuse = (guard: NameGuard, advice?: string): CallError =>
  refusal({ field: [guard.name], schema: {}, ...guard }, advice)

/** `isQuery`: text here may be a query of its own. Elsewhere it is prose, unless it is JSON or XML. */
function visit(value: unknown, levels: string[], isQuery: boolean, search: Search): void {
  if (typeof value === 'string') visitText(value, levels, isQuery, search)
  else if (Array.isArray(value)) for (const item of value) visit(item, levels, isQuery, search)
  else if (isRecord(value)) visitRecord(value, levels, isQuery, search)
}

function visitRecord(value: Record<string, unknown>, levels: string[], isQuery: boolean, search: Search): void {
  // ASP.NET reads `Op` and `Path` too.
  const read = (name: string): unknown[] =>
    Object.keys(value).flatMap((key) => (key.toLowerCase() === name ? [value[key]] : []))
  for (const op of read('op'))
    for (const path of read('path'))
      for (const from of [undefined, ...read('from')]) visitPatch({ op, path, from, values: read('value') }, search)
  const [paired] = [...read('value'), ...read('values')]
  for (const [key, inner] of Object.entries(value)) {
    if (paired !== undefined && typeof inner === 'string' && NAMING_KEY.test(foldSpelling(key)))
      // Beside an operator, even the fixed value may select the others.
      visitField(splitLevels(inner), Object.keys(value).length === 2 ? paired : null, false, search)
    visitField([...levels, ...splitLevels(key)].slice(-MAX_LEVELS - splitLevels(key).length), inner, isQuery, search)
  }
}

function visitField(levels: string[], value: unknown, isQuery: boolean, search: Search): void {
  if (value === undefined) return
  const named = search.guards.filter(({ folded }) => levelsAfter(levels, folded))
  const repeats = (guard: Search['guards'][number]): boolean =>
    'value' in guard && isEquality(levelsAfter(levels, guard.folded) ?? []) && holdsOnly(value, search.readValue(guard))
  if (!named[0]) visit(value, levels, isQuery, search)
  else if (!named.some(repeats)) throw refuse(named[0])
}

function holdsOnly(given: unknown, fixed: unknown): boolean {
  if (fixed === undefined) return false
  if (isSameValue(given, fixed)) return true
  if (Array.isArray(given)) return given.length > 0 && given.every((item) => holdsOnly(item, fixed))
  return (
    isRecord(given) &&
    Object.entries(given).every(([key, inner]) => isEquality([foldSpelling(key)]) && holdsOnly(inner, fixed))
  )
}

/** Text is sent as it is, and parsers differ on a repeated key, so it may not hold even the fixed value. */
function visitText(text: string, levels: string[], isQuery: boolean, search: Search): void {
  if (search.guards.length === 0 && !search.tool.rules?.mask) return
  const isStructure = /^\s*([[{]\s*["'[{]|<)/.test(text)
  if (!isQuery && !isStructure) return
  const plain = percentDecode(text.replaceAll('+', ' '))
  for (const { 0: word, index } of plain.matchAll(WORD)) {
    OPERATOR.lastIndex = index + word.length
    if (plain[index - 1] === '<' || OPERATOR.test(plain)) visitField(splitLevels(word), null, false, search)
  }
  const parsed = isStructure ? ifPossible(() => parseJson(text)) : undefined
  refuseDeep(parsed)
  visit(parsed, levels, false, search)
}

/** An operation of JSON Patch (RFC 6902) or of SCIM names its field in a value. */
function visitPatch(
  { op, path, from, values }: Record<'op' | 'path' | 'from', unknown> & { values: unknown[] },
  search: Search,
): void {
  const action = String(op).toLowerCase()
  const toLevels = (pointer: unknown): string[] =>
    splitLevels(percentDecode(String(pointer)).replace(/~[01]/g, '/')).filter((level) => !/^(\d+|-|#)$/.test(level))
  const target = toLevels(path)
  const source = from == null ? undefined : toLevels(from)
  for (const levels of source ? [target, source] : [target]) {
    // Whoever replaces or moves an object does so with every field in it.
    const start = foldSpelling(levels.join(''))
    const inner = search.guards.find(({ name }) => {
      const steps = name.split('.')
      return steps.some((_, at) => foldSpelling(steps.slice(0, at).join('')) === start)
    })
    if (inner && (path !== '/-' || levels !== target)) throw refuse(inner, 'Patch each field by its own path')
  }
  if (source) visitField(source, null, false, search)
  const sets = ['add', 'replace', 'test'].includes(action) && values.length > 0
  for (const value of sets ? values : [null]) visitField(target, value, false, search)
  const read = action === 'test' ? target : source
  if (read) refuseMaskedSource(read, search.tool)
}

/** `copy` and `move` would bring a masked value into the open, and `test` would tell it. */
function refuseMaskedSource(levels: string[], { rules }: Tool): void {
  const isAbove = (path: string[]): boolean =>
    levels.every((level, at) => path[at] === '*' || foldSpelling(path[at] ?? '') === foldSpelling(level))
  const masked = rules?.mask?.find(
    (path) =>
      isAbove(path) ||
      levelsAfter(levels, foldSpelling(path.findLast((step) => step !== '*' && step !== ANY_DEPTH) ?? '')),
  )
  if (!masked) return
  const message = `"${masked.join('.')}" is masked, so a patch may not copy, move or test it. Nothing was sent.`
  throw new CallError('INVALID_ARGUMENTS', message, { rule: 'mask' })
}

/** The backend reads fields from such a file or text, and we cannot. */
function refuseOpaqueBody(body: unknown, search: Search, schemas: Schemas): void {
  const declared = kindTraits(search.tool).request?.request_body
  const [guard] = search.guards
  if (!guard || !declared) return
  const isStructured = [declared, ...(declared.alternatives ?? [])].some(({ content_type }) =>
    STRUCTURED_TYPE.test(content_type),
  )
  if (typeof body === 'string' && isStructured && !declared.content_type.includes('json'))
    for (const [word] of body.matchAll(WORD)) visitField(splitLevels(word), null, false, search)
  const { properties } = shapeOf(declared.schema, schemas)
  const isStructuredPart = ([name, part]: [string, unknown]): boolean => {
    if (![part].flat().some(isFileValue)) return false
    const schema = properties.get(name) ?? {}
    const type = own(declared.encoding, name)?.content_type ?? ''
    return (
      /^[^,]*json[^,]*$/.test(type) || (shapeOf(schema, schemas).types.has('object') && !takesFile(schema, schemas))
    )
  }
  if (isFileValue(body) ? isStructured : isRecord(body) && Object.entries(body).some(isStructuredPart))
    throw refuse(guard, "A file could hold it unseen: give the data itself, or have the skill's owner exempt this tool")
}
