// Finds a name in a call also where no schema declares it: in free-form values, in text and in a JSON Patch.

import type { NameGuard, RequestParts, Schemas, Tool } from '@x-cli/ir'
import { BODY_ARG, type CallError, kindTraits, shapeOf, takesFile } from '@x-cli/ir'
import { foldSpelling, ifPossible, isRecord, levelsAfter, own, percentDecode, splitLevels } from '@x-cli/util'
import { parseJson } from '@x-cli/wire'
import type { Arguments } from '../../core/types.js'
import { refuseDeep } from '../../validate/values.js'
import { mayBeFile } from './removed-arguments.js'

/** What a rule says of the values under one name. */
export interface NameCheck extends Pick<NameGuard, 'name' | 'in'> {
  /** `after` has the levels that follow the name, as `ne` in `tenantId[ne]`. */
  allows(value: unknown, after: string[]): boolean
  refuse(advice?: string): CallError
}

type Checks = (NameCheck & { folded: string })[]

/** Stands for a value that cannot be read, and that no check allows. */
const UNKNOWN = Symbol('unknown')
/** A name is never spelt with more levels than this. */
const MAX_LEVELS = 8
/** The media types whose text is made of fields. */
const STRUCTURED_TYPE = /json|xml|yaml|csv|tab-separated|urlencoded/i
const WORD = /[\p{L}\p{N}_.[\]-]+/gu
/** What follows a name in a form, in JSON, in a search such as `tenant:7`, and in an OData or RSQL filter. */
const OPERATOR = /["']?\s*[=<>!~]|["']\s*:|:(?![\s/])|\s+(eq|ne|in|gt|ge|lt|le)\b/iy
/** The keys under which a filter or a custom field names what its `value` is for, as in Superset and Jira. */
const NAMING_KEY = /^(field(name|id)?|name|key|col(umn)?|attribute|property(name)?)$/

/** Throws where a call gives one of the names a value that none of its checks allows. */
export function checkNamedValues(
  { tool, arguments: args, undeclared }: { tool: Tool; arguments: Arguments; undeclared?: RequestParts },
  given: NameCheck[],
  schemas: Schemas,
): void {
  const all = given.map((check) => ({ ...check, folded: foldSpelling(check.name) }))
  const within = (location: NameGuard['in']): Checks => all.filter((check) => !check.in || check.in === location)
  const { request } = kindTraits(tool)
  if (!request) visit(args, [], true, within(undefined))
  for (const { arg, name, location } of request?.params ?? [])
    visit({ [name]: own(args, arg) }, [], location !== 'path' && location !== 'header', within(location))
  visit([undeclared?.query, undeclared?.headers, undeclared?.cookies], [], true, all)
  const body = request && (own(args, BODY_ARG) ?? undeclared?.body)
  checkOpaqueBody(body, tool, within('body'), schemas)
  visit(body, [], typeof body === 'string', within('body'))
}

/** Says whether the levels spell one of the names. */
function check(levels: string[], value: unknown, checks: Checks): boolean {
  const named = checks.flatMap((each) => {
    const after = levelsAfter(levels, each.folded)
    return after ? { each, isAllowed: value !== UNKNOWN && each.allows(value, after) } : []
  })
  if (named[0] && !named.some(({ isAllowed }) => isAllowed)) throw named[0].each.refuse()
  return named.length > 0
}

/** `isQuery`: text here may be a query of its own. Elsewhere it is prose, unless it is JSON or XML. */
function visit(value: unknown, levels: string[], isQuery: boolean, checks: Checks): void {
  if (checks.length === 0) return
  if (typeof value === 'string') visitText(value, levels, isQuery, checks)
  else if (Array.isArray(value)) for (const item of value) visit(item, levels, isQuery, checks)
  else if (isRecord(value)) visitRecord(value, levels, isQuery, checks)
}

function visitRecord(record: Record<string, unknown>, levels: string[], isQuery: boolean, checks: Checks): void {
  const patch = readPatch(record)
  if (patch) checkPatch(patch, checks)
  const entries = Object.entries(record).filter(([, inner]) => inner !== undefined)
  const paired = entries.find(([key]) => /^values?$/i.test(key))
  for (const [key, inner] of entries) {
    // Beside an operator, even an allowed value may select the others.
    if (paired && typeof inner === 'string' && NAMING_KEY.test(foldSpelling(key)))
      check(splitLevels(inner), entries.length === 2 ? paired[1] : UNKNOWN, checks)
    const path =
      patch && /^value$/i.test(key) ? patch.targets.flat() : [...levels.slice(-MAX_LEVELS), ...splitLevels(key)]
    if (!check(path, inner, checks)) visit(inner, path, isQuery, checks)
  }
}

/** Text is sent as it is, and parsers differ on a repeated key, so no value in it counts as known. */
function visitText(text: string, levels: string[], isQuery: boolean, checks: Checks): void {
  const isStructure = /^\s*([[{]\s*["'[{]|<)/.test(text)
  if (!isQuery && !isStructure) return
  const plain = percentDecode(text.replaceAll('+', ' '))
  for (const { 0: word, index } of plain.matchAll(WORD)) {
    OPERATOR.lastIndex = index + word.length
    if (plain[index - 1] === '<' || OPERATOR.test(plain)) check(splitLevels(word), UNKNOWN, checks)
  }
  const parsed = isStructure ? ifPossible(() => parseJson(text)) : undefined
  refuseDeep(parsed)
  visit(parsed, levels, false, checks)
}

/** An operation of JSON Patch (RFC 6902) or of SCIM, which names its fields in values. */
export interface PatchOperation {
  actions: string[]
  /** The levels of each `path`, and of each `from`. There are several only where a key is repeated in another case. */
  targets: string[][]
  sources: string[][]
  hasValue: boolean
  /** It adds an item to a list that is the whole record. */
  appends: boolean
}

export function readPatch(record: Record<string, unknown>): PatchOperation | undefined {
  // ASP.NET reads `Op` and `Path` too.
  const read = (name: string): unknown[] =>
    Object.keys(record).flatMap((key) => (key.toLowerCase() === name && record[key] !== undefined ? [record[key]] : []))
  const actions = read('op').map((op) => String(op).toLowerCase())
  const paths = actions.length > 0 ? read('path') : []
  if (paths.length === 0) return undefined
  const toLevels = (pointer: unknown): string[] =>
    splitLevels(percentDecode(String(pointer)).replace(/~[01]/g, '/')).filter((level) => !/^(\d+|-|#)$/.test(level))
  const sources = read('from').filter((from) => from !== null)
  return {
    actions,
    targets: paths.map(toLevels),
    sources: sources.map(toLevels),
    hasValue: read('value').length > 0,
    appends: paths.every((path) => path === '/-'),
  }
}

function checkPatch({ actions, targets, sources, hasValue, appends }: PatchOperation, checks: Checks): void {
  for (const levels of [...(appends ? [] : targets), ...sources]) {
    // Whoever replaces or moves an object does so with every field in it.
    const start = foldSpelling(levels.join(''))
    const holds = ({ name }: NameCheck): boolean =>
      name.split('.').some((_, at, steps) => foldSpelling(steps.slice(0, at).join('')) === start)
    const inner = checks.find(holds)
    if (inner) throw inner.refuse('Patch each field by its own path')
  }
  const sets =
    hasValue && targets.length === 1 && actions.every((action) => ['add', 'replace', 'test'].includes(action))
  for (const levels of [...(sets ? [] : targets), ...sources]) check(levels, UNKNOWN, checks)
}

/** The backend reads fields from such a file or text, and we cannot. */
function checkOpaqueBody(body: unknown, tool: Tool, checks: Checks, schemas: Schemas): void {
  const declared = kindTraits(tool).request?.request_body
  if (!checks[0] || !declared) return
  const formats = [declared, ...(declared.alternatives ?? [])]
  const isStructured = formats.some(({ content_type }) => STRUCTURED_TYPE.test(content_type))
  if (typeof body === 'string' && isStructured && !declared.content_type.includes('json'))
    for (const [word] of body.matchAll(WORD)) check(splitLevels(word), UNKNOWN, checks)
  const { properties } = shapeOf(declared.schema, schemas)
  const isStructuredPart = ([name, part]: [string, unknown]): boolean => {
    if (![part].flat().some(mayBeFile)) return false
    const schema = properties.get(name) ?? {}
    const isJson = /^[^,]*json[^,]*$/.test(own(declared.encoding, name)?.content_type ?? '')
    return isJson || (shapeOf(schema, schemas).types.has('object') && !takesFile(schema, schemas))
  }
  if (mayBeFile(body) ? isStructured : isRecord(body) && Object.entries(body).some(isStructuredPart))
    throw checks[0].refuse(
      "A file could hold it unseen: give the data itself, or have the skill's owner exempt this tool",
    )
}
