// Finds a hidden or fixed argument in a call, however it is spelt and wherever a backend might read it from.

import type { FixedArgument, Param, RemovedArgument, RequestParts, Schema, Schemas, Tool } from '@x-cli/ir'
import { argumentLabel, BODY_ARG, CallError, EACH_ITEM, kindTraits, shapeOf } from '@x-cli/ir'
import { foldSpelling, isRecord, omit, own, percentDecode, spells } from '@x-cli/util'
import { essenceOf, FORM_TYPE, stringifyJson } from '@x-cli/wire'
import type { Arguments } from '../../core/types.js'

/** A fixed one has the value that it has in this call. */
type Removed = RemovedArgument | FixedArgument

const UNDECLARED_MAPS = ['query', 'headers', 'cookies'] as const

export function refusal(removed: Removed, fault = 'Leave it out'): CallError {
  const isFixed = 'value' in removed
  const message = `"${argumentLabel(removed)}" ${isFixed ? 'is set by this server' : 'may not be given'}. ${fault}. Nothing was sent.`
  return new CallError('INVALID_ARGUMENTS', message, { rule: isFixed ? 'fixed' : 'hide' })
}

const textOf = (value: unknown): string | undefined =>
  isRecord(value) || Array.isArray(value) ? stringifyJson(value) : String(value)

export const isSameValue = (given: unknown, fixed: unknown): boolean => textOf(given) === textOf(fixed)

/** A record that is read and written back holds the fixed value itself, and that is no fault. */
function refuseUnlessSame(removed: Removed, given: unknown): void {
  if (given !== undefined && !('value' in removed && isSameValue(given, removed.value))) throw refusal(removed)
}

/** Many frameworks pool the query, the form and the body's top level, so a name in one is a name in all. */
function pooledName(removed: Removed): string | undefined {
  if ('param' in removed) return removed.param.name
  return removed.field.length <= 2 ? removed.field.at(-1) : undefined
}

function isNamed(removed: Removed, key: string): boolean {
  const name = pooledName(removed)
  return ('param' in removed && key === removed.param.arg) || (name !== undefined && spells(key, foldSpelling(name)))
}

/** Values by name, without those that spell a removed argument. What is unchanged is returned as it is. */
export function withoutNamed(
  values: Record<string, unknown>,
  all: Removed[],
  isDeclared: (name: string) => boolean = () => false,
): Record<string, unknown> {
  let rest = values
  for (const key of Object.keys(values)) {
    if (isDeclared(key)) continue
    const removed = all.filter((each) => isNamed(each, key))
    for (const each of removed) refuseUnlessSame(each, values[key])
    if (removed.length > 0) rest = omit(rest, key)
  }
  return rest
}

export function undeclaredWithout(undeclared: RequestParts, all: Removed[]): RequestParts {
  const rest = { ...undeclared }
  for (const key of UNDECLARED_MAPS) {
    const values = undeclared[key]
    if (!values) continue
    rest[key] = withoutNamed(values, all)
    for (const [name, value] of Object.entries(values)) refuseSpread(value, /^cookie$/i.test(name), all)
  }
  refuseSpread(undeclared.body, false, all)
  return rest
}

/** Repaired arguments, without the removed fields within them. */
export function argumentsWithout(tool: Tool, args: Arguments, all: Removed[], schemas: Schemas): Arguments {
  const { params = [], request_body: body } = kindTraits(tool).request ?? {}
  for (const param of params) if (mayHoldNames(param)) refuseSpread(own(args, param.arg), holdsPairs(param), all)
  if (body && essenceOf(body.content_type) === FORM_TYPE && typeof args.body === 'string')
    refuseSpread(args.body, true, all)
  if (body && isRecord(args.body)) {
    for (const name of Object.keys(body.encoding ?? {})) refuseSpread(own(args.body, name), false, all)
  }
  let rest = args
  for (const removed of all) {
    const ownPath = 'field' in removed ? removed.field.filter((step) => step !== EACH_ITEM) : undefined
    const name = ownPath?.[0] === BODY_ARG ? undefined : pooledName(removed)
    for (const path of [ownPath, name === undefined ? undefined : [BODY_ARG, name]]) {
      const [arg = '', ...steps] = path ?? []
      const given = own(rest, arg)
      if (given == null) continue
      const search = { removed, schemas, isOwnPlace: path === ownPath }
      if (search.isOwnPlace && typeof given === 'string') throw refusal(removed, `Give "${arg}" as an object`)
      const kept = withoutField(given, steps, own(tool.input.properties, arg) ?? {}, search)
      if (kept !== given) rest = { ...rest, [arg]: kept }
    }
  }
  return rest
}

const holdsPairs = ({ location, name, allow_reserved }: Param): boolean =>
  location === 'querystring' || (location === 'query' && allow_reserved === true) || /^cookie$/i.test(name)

const mayHoldNames = (param: Param): boolean =>
  holdsPairs(param) || ((param.location === 'query' || param.location === 'cookie') && param.style !== 'deepObject')

/** An object's fields, and the pairs in a text that is sent as it is, become parameters of their own. */
function refuseSpread(value: unknown, isVerbatim: boolean, all: Removed[]): void {
  const pairs = isVerbatim && typeof value === 'string' ? [...value.matchAll(/(?:^|[&;?])([^&;?=]*)=/g)] : []
  for (const name of isRecord(value) ? Object.keys(value) : pairs.map(([, key = '']) => percentDecode(key))) {
    const removed = all.find((each) => isNamed(each, name))
    if (removed) throw refusal(removed)
  }
}

interface Search {
  removed: Removed
  schemas: Schemas
  /** The path is the removed field's own, and not another place that its name could be read from. */
  isOwnPlace: boolean
}

function withoutField(value: unknown, path: string[], schema: Schema, search: Search): unknown {
  const { removed, schemas, isOwnPlace } = search
  const { properties, items } = shapeOf(schema, schemas)
  if (Array.isArray(value)) {
    const kept = value.map((item) => withoutField(item, path, items ?? schema, search))
    return kept.every((item, index) => item === value[index]) ? value : kept
  }
  if (isOwnPlace && isOpaque(value))
    throw refusal(removed, 'Give what holds it as an object, and not as text or a file')
  if (!isRecord(value)) return value
  const [name = '', ...rest] = path
  const [folded, leaf] = [foldSpelling(name), foldSpelling(path.at(-1) ?? '')]
  let kept = value
  for (const [key, inner] of Object.entries(value)) {
    if (key === name && rest.length > 0) {
      const narrowed = withoutField(inner, rest, properties.get(key) ?? {}, search)
      if (narrowed !== inner) kept = { ...kept, [key]: narrowed }
    } else if (properties.has(key) && !(key === name && isOwnPlace)) continue
    else if (spells(key, folded)) {
      refuseUnlessSame(removed, inner)
      kept = omit(kept, key)
    } else if ((isOwnPlace || key === '__proto__') && holdsKey(inner, leaf)) throw refusal(removed)
  }
  return kept
}

/** Wider than a valid file argument: a rule must hold for a call that lifts validation too. */
export const mayBeFile = (value: unknown): boolean =>
  value instanceof Blob || value instanceof Uint8Array || (isRecord(value) && ('$file' in value || '$base64' in value))

/** What the backend may read fields from, and we cannot. */
const isOpaque = (value: unknown): boolean => (typeof value === 'string' ? /^\s*[[{<]/.test(value) : mayBeFile(value))

/** Under a key that the document does not declare, as some frameworks take `{customer: {isAdmin: true}}`. */
function holdsKey(value: unknown, folded: string): boolean {
  if (Array.isArray(value)) return value.some((item) => holdsKey(item, folded))
  return isRecord(value) && Object.entries(value).some(([key, inner]) => spells(key, folded) || holdsKey(inner, folded))
}
