// The signature of an operation's method, and the generic types that a few signatures need.
import { ACCEPT_ARG, type Endpoint, isFile, literal, successResponse } from '@x-cli/ir'
import { chosenContent } from './media.js'

export interface Method {
  endpoint: Endpoint
  name: string
  argsType: string
  resultType: string
}

export const PRESET_OPTIONS =
  "Omit<ClientOptions, 'headers'> & { headers?: Record<Preset, string | undefined> | undefined }"

const RESULT_IN = `/** A result whose successes hold the format that the call chose. */
type ResultIn<Result, Formats, Format> = Format extends keyof Formats
  ? Result extends ApiResult<true, infer Status, unknown> ? ApiResult<true, Status, Formats[Format]> : Result
  : Result;`

const WITH_PRESET = `/** Arguments without the need for the headers that the client sends anyway. */
type WithPreset<Args, Names, Preset> = {
  [Arg in keyof Names]: Names[Arg] extends Preset ? Arg : never;
}[keyof Names] extends infer Given extends keyof Args ? Omit<Args, Given> & Partial<Pick<Args, Given>> : Args;`

/** The lower-case names of an operation's required headers, by argument. */
export const requiredHeaders = ({ params }: Endpoint): [string, string][] =>
  params
    .filter(({ location, required }) => location === 'header' && required)
    .map(({ arg, name }) => [arg, name.toLowerCase()])

/** Strict projects refuse a type that nothing uses. */
export const helperTypes = (methods: Method[]): string[] => [
  ...(methods.some(({ endpoint }) => endpoint.formats) ? [RESULT_IN] : []),
  ...(methods.some(({ endpoint }) => requiredHeaders(endpoint).length > 0) ? [WITH_PRESET] : []),
]

/** The signature of a function, which takes the client first, or of a method. */
export function signatureOf({ endpoint, argsType, resultType }: Method, kind: 'function' | 'method'): string {
  const { request_body, params, formats } = endpoint
  const generics: string[] = []
  let [client, args, result] = ['ClientOptions', `types.${argsType}`, `types.${resultType}`]
  const headers = requiredHeaders(endpoint)
  if (headers.length > 0) {
    args = `WithPreset<${args}, ${typeLiteral(headers.map(([arg, name]) => [arg, literal(name)]))}, Lowercase<Preset>>`
    client = PRESET_OPTIONS
    if (kind === 'function') generics.push('Preset extends string = never')
  }
  if (formats) {
    generics.push(`Format extends ${formats.map(literal).join(' | ')} | undefined = undefined`)
    args = `${params.length > 0 || request_body ? `${args} & ` : ''}{ ${ACCEPT_ARG}?: Format }`
    result = `ResultIn<${result}, ${typeLiteral(otherFormats(endpoint))}, Format>`
  }
  const needsArguments = request_body?.required || params.some(({ required }) => required)
  const parameters = [`args${needsArguments ? '' : '?'}: ${args}`, 'options?: CallOptions']
  if (kind === 'function') parameters.unshift(`client: ${client}`)
  return `${generics.length > 0 ? `<${generics.join(', ')}>` : ''}(${parameters.join(', ')}): Promise<${result}>`
}

/** A download is a Blob in any format. */
function otherFormats(endpoint: Endpoint): [string, string][] {
  const { content_type, schema } = successResponse(endpoint) ?? {}
  const others = schema && isFile(schema) ? [] : (endpoint.formats ?? []).filter((type) => type !== content_type)
  return others.map((type) => [type, chosenContent(type)])
}

const typeLiteral = (fields: [key: string, type: string][]): string =>
  `{ ${fields.map(([key, type]) => `${literal(key)}: ${type}`).join('; ')} }`
