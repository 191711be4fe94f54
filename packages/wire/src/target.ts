import type { HttpOperation, HttpParam, RequestParts, Serialization } from '@x-cli/ir/http'
import { formText } from './form.js'
import { essenceOf, FORM_TYPE } from './media-type.js'
import { encodePath, encodeQuery, encodeStrictly } from './percent.js'
import { queryPieces, styledText } from './styles.js'
import { ArgumentError, fieldOf, givenEntries, isGiven, named, textAs } from './values.js'

const PLACEHOLDER = /\{([^{}]+)\}/
/** URL parsers drop such a segment or climb by it, however its dots are encoded. */
const VANISHING_SEGMENT = /^(?:\.|%2e){0,2}$/i

/** The path and the query, encoded. */
export function writeTarget(operation: HttpOperation, parts: RequestParts): string {
  // Documents tell operations on one path apart by a fixed query, which is sent, or by a fragment, which is not.
  const [path = '', ...fixed] = operation.path.replace(/#(?![^{]*\}).*/, '').split(/\?(?![^{]*\})/)
  const fill = (name: string): string => pathValue(operation, name, fieldOf(parts.path, name))
  const segments = path.split(/\/(?![^{]*\})/).map((segment) => fillSegment(segment, fill))
  const pieces = [
    ...fixed.map((template) => fillTemplate(template, encodeQuery, fill)),
    ...givenEntries(parts.query).flatMap(([name, value]) => queryValue(operation, name, value)),
  ]
  const query = pieces.filter((piece) => piece !== '').join('&')
  return `${path.startsWith('/') ? '' : '/'}${segments.join('/')}${query && '?'}${query}`
}

function fillTemplate(template: string, literal: (text: string) => string, fill: (name: string) => string): string {
  const pieces = template.split(PLACEHOLDER)
  return pieces.map((piece, index) => (index % 2 === 0 ? literal(piece) : fill(piece))).join('')
}

function fillSegment(template: string, fill: (name: string) => string): string {
  const filled = fillTemplate(template, encodePath, fill)
  const name = PLACEHOLDER.exec(template)?.[1]
  if (name !== undefined && filled.split('/').some((segment) => VANISHING_SEGMENT.test(segment))) {
    throw new ArgumentError(`Path parameter "${name}" must not be empty, "." or "..", which would change the route.`)
  }
  return filled
}

function pathValue({ params }: HttpOperation, name: string, value: unknown): string {
  const how: Serialization = params.find((param) => param.location === 'path' && param.name === name) ?? {}
  return named(`Path parameter "${name}"`, () => {
    if (!isGiven(value)) throw new ArgumentError('is required')
    return styledText(name, value, how, how.allow_reserved ? encodePath : encodeStrictly)
  })
}

function queryValue({ params }: HttpOperation, name: string, value: unknown): string[] {
  const param = params.find((known) => known.name === name && known.location.startsWith('query'))
  return named(`Query parameter "${name}"`, () =>
    param?.location === 'querystring' ? [wholeQuery(param, value)] : queryPieces(name, value, param ?? {}),
  )
}

function wholeQuery({ content_type = FORM_TYPE, encoding }: HttpParam, value: unknown): string {
  return essenceOf(content_type) === FORM_TYPE ? formText(value, encoding) : encodeStrictly(textAs(value, content_type))
}
