import type { HttpOperation, RequestParts } from '@x-cli/ir'
import { type Encode, encodePath, encodeStrictly } from './percent.js'
import { simpleText } from './styles.js'
import { ArgumentError, fieldOf, isGiven, named } from './values.js'
import type { Writers } from './writers.js'

const PLACEHOLDER = /\{([^{}]+)\}/
/** URL parsers drop such a segment or climb by it, however its dots are encoded. */
const VANISHING_SEGMENT = /^(?:\.|%2e){0,2}$/i

/** Encoded text, with the name of a placeholder at each odd place. */
type Template = string[]

const parsedPaths = new Map<string, { segments: Template[]; fixed: string[] }>()

export const parseTemplate = (text: string, encode: Encode): Template =>
  text.split(PLACEHOLDER).map((piece, index) => (index % 2 === 0 ? encode(piece) : piece))

function parsePath(whole: string): { segments: Template[]; fixed: string[] } {
  // Documents tell operations on one path apart by a fixed query, which is sent, or by a fragment, which is not.
  const [path = '', ...fixed] = whole.replace(/#(?![^{]*\}).*/, '').split(/\?(?![^{]*\})/)
  const segments = (path.startsWith('/') ? path : `/${path}`).split(/\/(?![^{]*\})/)
  const parsed = { segments: segments.map((segment) => parseTemplate(segment, encodePath)), fixed }
  parsedPaths.set(whole, parsed)
  return parsed
}

/** The path and the query, encoded. */
export function writeTarget(operation: HttpOperation, parts: RequestParts, writers: Writers): string {
  const { segments, fixed } = parsedPaths.get(operation.path) ?? parsePath(operation.path)
  const fill = (name: string): string => {
    const text = pathValue(operation, name, fieldOf(parts.path, name), writers)
    return writers.doubleQuotes?.(operation.path, name, text) ?? text
  }
  const path = segments.map((segment) => fillSegment(segment, fill)).join('/')
  const query = writers.writeQuery?.(operation, fixed, fill, parts.query, writers) ?? ''
  return `${operation.protocol ? '' : path}${query && '?'}${query}`
}

/** Whether a placeholder lies in a string literal of OData, as in `/Customers('{id}')`, where a quote is doubled. */
export function isQuoted(path: string, name: string): boolean {
  return path.includes("'") && (path.match(/'[^']*'/g) ?? []).some((literal) => literal.includes(`{${name}}`))
}

export const doubleQuotes = (path: string, name: string, text: string): string =>
  isQuoted(path, name) ? text.replace(/'|%27/g, '$&$&') : text

export const fillTemplate = (template: Template, fill: (name: string) => string): string =>
  template.map((piece, index) => (index % 2 === 0 ? piece : fill(piece))).join('')

function fillSegment(template: Template, fill: (name: string) => string): string {
  const filled = fillTemplate(template, fill)
  const name = template[1]
  if (name !== undefined && filled.split('/').some((segment) => VANISHING_SEGMENT.test(segment))) {
    throw new ArgumentError(`Path parameter "${name}" must not be empty, "." or "..", which would change the route.`)
  }
  return filled
}

function pathValue({ params }: HttpOperation, name: string, value: unknown, writers: Writers): string {
  const { writeContent, styledText = simpleText } = writers
  const how = params.find((param) => param.location === 'path' && param.name === name)
  return named(`Path parameter "${name}"`, () => {
    if (!isGiven(value)) throw new ArgumentError('is required')
    return styledText(
      name,
      writeContent?.(how, value, writers) ?? value,
      how ?? {},
      how?.allow_reserved ? encodePath : encodeStrictly,
    )
  })
}
