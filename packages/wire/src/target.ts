import type { HttpOperation, HttpParam, RequestParts } from '@x-cli/ir'
import type { WriteContent } from './content-parameter.js'
import { refuseEmptyParameter } from './empty.js'
import { encodePath, encodeQuery, encodeStrictly } from './percent.js'
import { queryPieces, styledText } from './styles.js'
import { ArgumentError, fieldOf, givenEntries, isFields, isGiven, named } from './values.js'

const PLACEHOLDER = /\{([^{}]+)\}/
/** URL parsers drop such a segment or climb by it, however its dots are encoded. */
const VANISHING_SEGMENT = /^(?:\.|%2e){0,2}$/i

/** Encoded text, with the name of a placeholder at each odd place. */
type Template = string[]

const parsedPaths = new Map<string, { segments: Template[]; fixed: Template[] }>()

function parsePath(whole: string): { segments: Template[]; fixed: Template[] } {
  // Documents tell operations on one path apart by a fixed query, which is sent, or by a fragment, which is not.
  const [path = '', ...fixed] = whole.replace(/#(?![^{]*\}).*/, '').split(/\?(?![^{]*\})/)
  const parse = (text: string, encode: (text: string) => string): Template =>
    text.split(PLACEHOLDER).map((piece, index) => (index % 2 === 0 ? encode(piece) : piece))
  const segments = (path.startsWith('/') ? path : `/${path}`).split(/\/(?![^{]*\})/)
  const parsed = {
    segments: segments.map((segment) => parse(segment, encodePath)),
    fixed: fixed.map((query) => parse(query, encodeQuery)),
  }
  parsedPaths.set(whole, parsed)
  return parsed
}

/** The path and the query, encoded. */
export function writeTarget(operation: HttpOperation, parts: RequestParts, write: WriteContent): string {
  const { segments, fixed } = parsedPaths.get(operation.path) ?? parsePath(operation.path)
  const fill = (name: string): string => {
    const text = pathValue(operation, name, fieldOf(parts.path, name), write)
    return isQuoted(operation.path, name) ? text.replace(/'|%27/g, '$&$&') : text
  }
  const path = segments.map((segment) => fillSegment(segment, fill)).join('/')
  const fixedPieces = fixed.flatMap((template) => fillTemplate(template, fill).split('&'))
  const query = writeQuery(operation, fixedPieces, parts.query, write)
  return `${operation.protocol ? '' : path}${query && '?'}${query}`
}

/** Whether a placeholder lies in a string literal of OData, as in `/Customers('{id}')`, where a quote is doubled. */
export function isQuoted(path: string, name: string): boolean {
  return path.includes("'") && (path.match(/'[^']*'/g) ?? []).some((literal) => literal.includes(`{${name}}`))
}

/** A declared parameter replaces the fixed piece of its name. Any other name cannot, or it would change the operation. */
function writeQuery(
  operation: HttpOperation,
  fixed: string[],
  values: RequestParts['query'],
  write: WriteContent,
): string {
  const isNamed = (piece: string, name: string): boolean => piece.split('=')[0] === encodeQuery(name)
  const given = givenEntries(values).filter(
    ([name]) => queryParam(operation, name) || !fixed.some((piece) => isNamed(piece, name)),
  )
  const kept = fixed.filter((piece) => !given.some(([name]) => isNamed(piece, name)))
  const pieces = [...kept, ...given.flatMap(([name, value]) => queryValue(operation, name, value, write))]
  return pieces.filter((piece) => piece !== '').join('&')
}

const queryParam = ({ params }: HttpOperation, name: string): HttpParam | undefined =>
  params.find((param) => param.name === name && param.location.startsWith('query'))

const fillTemplate = (template: Template, fill: (name: string) => string): string =>
  template.map((piece, index) => (index % 2 === 0 ? piece : fill(piece))).join('')

function fillSegment(template: Template, fill: (name: string) => string): string {
  const filled = fillTemplate(template, fill)
  const name = template[1]
  if (name !== undefined && filled.split('/').some((segment) => VANISHING_SEGMENT.test(segment))) {
    throw new ArgumentError(`Path parameter "${name}" must not be empty, "." or "..", which would change the route.`)
  }
  return filled
}

function pathValue({ params }: HttpOperation, name: string, value: unknown, write: WriteContent): string {
  const how = params.find((param) => param.location === 'path' && param.name === name)
  return named(`Path parameter "${name}"`, () => {
    if (!isGiven(value)) throw new ArgumentError('is required')
    return styledText(name, write(how, value), how ?? {}, how?.allow_reserved ? encodePath : encodeStrictly)
  })
}

function queryValue(operation: HttpOperation, name: string, value: unknown, write: WriteContent): string[] {
  const param = queryParam(operation, name)
  return named(`Query parameter "${name}"`, () => {
    refuseEmptyParameter(operation, param, name, value)
    // A backend ignores a filter in a style that it does not read.
    if (param?.unstyled && Object.values(Object(value)).flat().some(isFields)) {
      throw new ArgumentError('holds objects, and its document must first say how: by deepObject or x-query-style')
    }
    const written = write(param, value)
    return param?.location === 'querystring' ? [String(written)] : queryPieces(name, written, param ?? {})
  })
}
