// The reverse of wire's serialisation: a request's path, query and headers back to a tool's flat arguments.
// Values stay text, which the validator converts.

import type { Endpoint, Param, ParamStyle, Schemas } from '@x-cli/ir'
import {
  ACCEPT_ARG,
  APPLY_ARG,
  CallError,
  CONFIRM_ARG,
  LINK_ARG,
  PLAN_ARG,
  SELECT_ARG,
  SHOWN_ARG,
  shapeOf,
  UNCHECKED_ARG,
} from '@x-cli/ir'
import { splitOnce } from '@x-cli/util'
import { isQuoted, parseJson } from '@x-cli/wire'
import { parseForm } from './form.js'

type Decode = (text: string) => string
/** By decoded name. The values are as sent, since only an unencoded comma is a delimiter. */
type Query = Map<string, string[]>

/** A parameter that takes any name must leave these, or `_plan` would go to the backend with the write. */
const RESERVED = [SELECT_ARG, SHOWN_ARG, LINK_ARG, ACCEPT_ARG, CONFIRM_ARG, UNCHECKED_ARG, PLAN_ARG, APPLY_ARG]

const DELIMITERS: Partial<Record<ParamStyle, RegExp>> = {
  spaceDelimited: /%20|[+ ]/,
  pipeDelimited: /%7c|\|/i,
  tabDelimited: /%09|\t/,
}

function decodePath(text: string): string {
  try {
    return decodeURIComponent(text)
  } catch {
    throw new CallError(
      'INVALID_ARGUMENTS',
      'The URL holds a % that begins no UTF-8 escape. Write a literal one as %25.',
    )
  }
}
const decodeQuery: Decode = (text) => decodePath(text.replaceAll('+', ' '))

export async function parametersOf(
  endpoint: Endpoint,
  schemas: Schemas,
  request: { header(name: string): string | undefined },
  url: { values: Record<string, string>; query: string },
): Promise<Map<string, unknown>> {
  const args = new Map<string, unknown>()
  const query = pairsOf(url.query, '&', decodeQuery)
  const cookies = pairsOf(request.header('cookie') ?? '', /; */, String)
  const read = async (param: Param): Promise<unknown> => {
    if (param.location === 'query') return takeFromQuery(param, schemas, query, endpoint)
    if (param.location === 'querystring') return takeWholeQuery(param, query, url.query)
    if (param.location === 'path') {
      const text = url.values[param.name] ?? ''
      return fromPath(param, schemas, isQuoted(endpoint.path, param.name) ? text.replace(/(?:'|%27){2}/g, "'") : text)
    }
    const text = param.location === 'header' ? request.header(param.name.toLowerCase()) : cookies.get(param.name)?.[0]
    return text === undefined
      ? undefined
      : fromText(param, schemas, text, param.location === 'header' ? (part) => part.trim() : decodePath)
  }
  for (const param of endpoint.params) {
    const value = await read(param)
    if (value !== undefined) args.set(param.arg, value)
  }
  // What is left names an argument, such as _select, or the validator refuses it.
  return addArguments(args, query)
}

/** The arguments of a tool that has no parameters of HTTP: the fields of its body, and those of its query. */
export const joinQuery = (body: Record<string, unknown>, query: string): Record<string, unknown> =>
  Object.fromEntries(addArguments(new Map(Object.entries(body)), pairsOf(query, '&', decodeQuery)))

function addArguments(args: Map<string, unknown>, query: Query): Map<string, unknown> {
  for (const [name, values] of query) {
    if (args.has(name)) throw new CallError('INVALID_ARGUMENTS', `${JSON.stringify(name)} is given twice.`)
    args.set(name, oneOrAll(values))
  }
  return args
}

function pairsOf(text: string, separator: string | RegExp, decodeName: Decode): Query {
  const pairs: Query = new Map()
  for (const pair of text.split(separator).filter(Boolean)) {
    const [sentName, value] = splitOnce(pair, '=')
    const name = decodeName(sentName)
    if (!pairs.get(name)?.push(value)) pairs.set(name, [value])
  }
  return pairs
}

const oneOrAll = (values: string[]): unknown =>
  values.length === 1 ? decodeQuery(values[0] ?? '') : values.map(decodeQuery)

/** What a parameter's text stands for. Where the schema allows a scalar too, one value is that scalar. */
function formOf(param: Param, schemas: Schemas): 'array' | 'object' | 'scalar' {
  const { types } = shapeOf(param.schema, schemas)
  if (param.content_type || (['string', 'number', 'integer', 'boolean'] as const).some((type) => types.has(type)))
    return 'scalar'
  return types.has('array') ? 'array' : types.has('object') ? 'object' : 'scalar'
}

function fromText(param: Param, schemas: Schemas, text: string, decode: Decode, delimiter?: string): unknown {
  const form = formOf(param, schemas)
  if (param.content_type?.includes('json')) return parseJsonArgument(param.arg, decode(text))
  // Agents also write an object as JSON, which the validator reads.
  if (form === 'scalar' || (form === 'object' && decode(text).startsWith('{'))) return decode(text)
  const parts = text === '' ? [] : text.split(delimiter ?? (param.style && DELIMITERS[param.style]) ?? ',')
  if (form === 'array') return parts.map(decode)
  const flat = (param.explode ? parts.flatMap((pair) => splitOnce(pair, '=')) : parts).map(decode)
  return Object.fromEntries(flat.flatMap((key, at) => (at % 2 ? [] : [[key, flat[at + 1] ?? '']])))
}

function fromPath(param: Param, schemas: Schemas, text: string): unknown {
  if (param.style === 'label')
    return fromText(param, schemas, text.replace(/^\./, ''), decodePath, param.explode ? '.' : ',')
  if (param.style !== 'matrix') return fromText(param, schemas, text, decodePath)
  const unnamed = param.explode && formOf(param, schemas) === 'object' ? text : text.replace(/;[^;=]*=?/g, ';')
  return fromText(param, schemas, unnamed.replace(/^;/, ''), decodePath, param.explode ? ';' : ',')
}

async function takeFromQuery(param: Param, schemas: Schemas, query: Query, { params }: Endpoint): Promise<unknown> {
  const form = formOf(param, schemas)
  const explodes = param.explode ?? (param.style ?? 'form') === 'form'
  const values = query.get(param.name)
  if (values) {
    query.delete(param.name)
    if (form === 'array' && explodes) return values.map(decodeQuery)
    const read = values.map((text) => fromText(param, schemas, text, decodeQuery))
    return read.length === 1 ? read[0] : read.flat()
  }
  if (param.dotted || param.style === 'deepObject') {
    const nested = takeWhere(query, (name) => belongsTo(param, name))
    const bracketed = param.dotted
      ? nested?.replace(/(?<=^|&)[^=]*/g, (name) => name.replace(/\.([^.%]+)/g, '[$1]'))
      : nested
    return bracketed && Object.values(await parseForm(bracketed))[0]
  }
  if (form !== 'object' || !explodes) return undefined
  const { properties } = shapeOf(param.schema, schemas)
  const isAnothers = (name: string): boolean =>
    RESERVED.includes(name) ||
    params.some((other) => other !== param && other.location === 'query' && belongsTo(other, name))
  const spread = takeWhere(query, (name) => (properties.size > 0 ? properties.has(name) : !isAnothers(name)))
  return spread ? parseForm(spread) : undefined
}

const belongsTo = ({ name, dotted }: Param, sent: string): boolean =>
  sent === name || sent.startsWith(`${name}[`) || (dotted === true && sent.startsWith(`${name}.`))

function takeWhere(query: Query, wanted: (name: string) => boolean): string | undefined {
  const taken = [...query].filter(([name]) => wanted(name))
  for (const [name] of taken) query.delete(name)
  return (
    taken.flatMap(([name, values]) => values.map((value) => `${encodeURIComponent(name)}=${value}`)).join('&') ||
    undefined
  )
}

async function takeWholeQuery(param: Param, query: Query, sent: string): Promise<unknown> {
  for (const name of query.keys()) if (!RESERVED.includes(name)) query.delete(name)
  const text = sent
    .split('&')
    .filter((pair) => !query.has(decodeQuery(splitOnce(pair, '=')[0])))
    .join('&')
  if (text === '') return undefined
  if (param.content_type?.includes('json')) return parseJsonArgument(param.arg, decodePath(text))
  return param.content_type?.includes('urlencoded') ? parseForm(text) : decodePath(text)
}

export function parseJsonArgument(name: string, text: string): unknown {
  try {
    return parseJson(text)
  } catch {
    throw new CallError('INVALID_ARGUMENTS', `${name} must be valid JSON.`)
  }
}
