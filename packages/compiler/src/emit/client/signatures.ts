// The signature of an operation's method, and the generic types that a few signatures need.
import { ACCEPT_ARG, type Endpoint, type Ir, isFile, literal, type Role, successResponse } from '@x-cli/ir'
import { renderItemKeys } from './listings.js'
import { chosenContent } from './media.js'

export interface Method {
  endpoint: Endpoint
  name: string
  argsType: string
  resultType: string
  /** `name` is the function that gives `.all` and `.each` without a whole client. */
  listing?: { name: string; role: Role } | undefined
}

export const PRESET_OPTIONS =
  "Omit<ClientOptions, 'headers'> & { headers?: Record<Preset, string | undefined> | undefined }"

export const CLIENT_THROWS = 'ClientThrows extends boolean = false'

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

export const needsArguments = ({ request_body, params }: Endpoint): boolean =>
  request_body?.required || params.some(({ required }) => required)

/** The types of an operation's client and arguments, which depend on `Preset` where it has required headers. */
export function renderInputs({ endpoint, argsType }: Method): { generics: string[]; client: string; args: string } {
  const headers = requiredHeaders(endpoint)
  if (headers.length === 0) return { generics: [], client: 'ClientOptions', args: `types.${argsType}` }
  const names = typeLiteral(headers.map(([arg, name]) => [arg, literal(name)]))
  const args = `WithPreset<types.${argsType}, ${names}, Lowercase<Preset>>`
  return { generics: ['Preset extends string = never'], client: PRESET_OPTIONS, args }
}

/** The type that has `.all` and `.each`, and the signature of the function that gives it. */
export function renderListingTypes(ir: Ir, method: Method, role: Role): { type: string; signature: string } {
  const { generics, client, args } = renderInputs(method)
  const type = `Listing<${args}, ItemAt<types.${method.resultType}, ${renderItemKeys(ir, role)}>>`
  return { type, signature: `${generics.length > 0 ? `<${generics}>` : ''}(client: ${client}): ${type}` }
}

/** The signature of a function, which takes the client first, or of a method. */
export function signatureOf(method: Method, kind: 'function' | 'method'): string {
  const { endpoint, resultType } = method
  const { request_body, params, formats } = endpoint
  const inputs = renderInputs(method)
  const generics = kind === 'function' ? inputs.generics : []
  let [args, result] = [inputs.args, `types.${resultType}`]
  if (formats) {
    generics.push(`Format extends ${formats.map(literal).join(' | ')} | undefined = undefined`)
    args = `${params.length > 0 || request_body ? `${args} & ` : ''}{ ${ACCEPT_ARG}?: Format }`
    result = `ResultIn<${result}, ${typeLiteral(otherFormats(endpoint))}, Format>`
  }
  const parameters = [`args${needsArguments(endpoint) ? '' : '?'}: ${args}`, 'options?: CallOptions & Throwing<Throws>']
  if (kind === 'function') {
    parameters.unshift(`client: ${inputs.client} & Throwing<ClientThrows>`)
    generics.push(CLIENT_THROWS)
  }
  generics.push('Throws extends boolean = ClientThrows')
  return `<${generics.join(', ')}>(${parameters.join(', ')}): Promise<Returned<${result}, Throws>>`
}

/** A download is a Blob in any format. */
function otherFormats(endpoint: Endpoint): [string, string][] {
  const { content_type, schema } = successResponse(endpoint) ?? {}
  const others = schema && isFile(schema) ? [] : (endpoint.formats ?? []).filter((type) => type !== content_type)
  return others.map((type) => [type, chosenContent(type)])
}

const typeLiteral = (fields: [key: string, type: string][]): string =>
  `{ ${fields.map(([key, type]) => `${literal(key)}: ${type}`).join('; ')} }`
