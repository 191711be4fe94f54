import type { HttpOperation, HttpParam, RequestParts } from '@x-cli/ir'
import { refuseEmptyParameter } from './empty.js'
import { encodeQuery } from './percent.js'
import { queryPieces } from './styles.js'
import { fillTemplate, parseTemplate } from './target.js'
import { ArgumentError, givenEntries, isFields, named } from './values.js'
import type { Writers } from './writers.js'

/**
 * `fixedQueries` stand in the operation's path. A declared parameter replaces the fixed piece of its name.
 * Any other name cannot, or it would change the operation.
 */
export function writeQuery(
  operation: HttpOperation,
  fixedQueries: string[],
  fill: (placeholder: string) => string,
  values: RequestParts['query'],
  writers: Writers,
): string {
  const fixed = fixedQueries.flatMap((text) => fillTemplate(parseTemplate(text, encodeQuery), fill).split('&'))
  const isNamed = (piece: string, name: string): boolean => piece.split('=')[0] === encodeQuery(name)
  const given = givenEntries(values).filter(
    ([name]) => queryParam(operation, name) || !fixed.some((piece) => isNamed(piece, name)),
  )
  const kept = fixed.filter((piece) => !given.some(([name]) => isNamed(piece, name)))
  const pieces = [...kept, ...given.flatMap(([name, value]) => queryValue(operation, name, value, writers))]
  return pieces.filter((piece) => piece !== '').join('&')
}

const queryParam = ({ params }: HttpOperation, name: string): HttpParam | undefined =>
  params.find((param) => param.name === name && param.location.startsWith('query'))

function queryValue(operation: HttpOperation, name: string, value: unknown, writers: Writers): string[] {
  const param = queryParam(operation, name)
  return named(`Query parameter "${name}"`, () => {
    refuseEmptyParameter(operation, param, name, value)
    // A backend ignores a filter in a style that it does not read.
    if (param?.unstyled && Object.values(Object(value)).flat().some(isFields)) {
      throw new ArgumentError('holds objects, and its document must first say how: by deepObject or x-query-style')
    }
    if (param?.location === 'querystring' && writers.writeWholeQuery)
      return [writers.writeWholeQuery(param, value, writers)]
    return queryPieces(name, writers.writeContent?.(param, value, writers) ?? value, param ?? {})
  })
}
