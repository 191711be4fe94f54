// The members of wire's `OptionalCode` that a literal names. A bundler drops the code that no imported operation names.
import type { Endpoint, FieldEncoding, Ir, PartsEncoding, RequestBody, Schemas } from '@x-cli/ir'
import { declaresRedirect, shapeOf } from '@x-cli/ir'
import { hasOwnSyntax, nameBodyWriter, styleOf, type Writers } from '@x-cli/wire'
import { isFormData } from '../../openapi/media-types.js'

const listNeeded = (
  needs: Partial<Record<keyof Writers | 'fetchGuarding' | 'refuseForbiddenHeaders', boolean>>,
): string[] => Object.entries(needs).flatMap(([name, isNeeded]) => (isNeeded ? name : []))

/** A page's link to the next may add to the query what the document does not declare, and may lead to another GET. */
export const needsQuery = ({ method, path, params, protocol }: Endpoint, isListing: boolean): boolean =>
  !protocol &&
  (isListing || method === 'GET' || path.includes('?') || params.some(({ location }) => location.startsWith('query')))

/** All but `writeQuery`, which does not follow from the endpoint alone. */
export function listOperationCode(endpoint: Endpoint, schemas: Schemas): string[] {
  const { method, path, params, request_body: body } = endpoint
  const formats = [...params, ...(body ? [body, ...(body.alternatives ?? [])] : [])]
  const inText = params.filter(({ location }) => location === 'path' || location === 'header')
  const needed = listNeeded({
    writeWholeQuery: params.some(({ location }) => location === 'querystring'),
    writeCookies: params.some(({ location }) => location === 'cookie'),
    writeContent: params.some(({ location, content_type }) => content_type && location !== 'querystring'),
    styledText: inText.some(({ style = 'simple', explode }) => explode || style !== 'simple'),
    doubleQuotes: path.includes("'"),
    risonOf: [...formats, ...formats.flatMap(listEncodings)].some(({ content_type = '' }) =>
      /rison/i.test(content_type),
    ),
    fetchGuarding: method === 'POST' || declaresRedirect(endpoint),
    refuseForbiddenHeaders: params.some(({ location }) => location === 'header' || location === 'cookie'),
  })
  return [...needed, ...(body ? listBodyCode(body, schemas) : ['"writeBody":writeJsonBody'])]
}

function listBodyCode(body: RequestBody, schemas: Schemas): string[] {
  const { alternatives = [] } = body
  const choices = alternatives.map((format, at) => `at === ${at} ? ${nameBodyWriter(format)} : `).join('')
  const main = nameBodyWriter(body)
  const multipart = [body, ...alternatives].filter((format) => nameBodyWriter(format) === 'writeMultipartBody')
  const parts = multipart.flatMap(listEncodings)
  const partTypes = parts.flatMap(({ content_type }) => content_type?.split(',') ?? [])
  const isNested = partTypes.some((type) => type.includes('multipart/'))
  const mayBeText = multipart.some(({ schema = body.schema }) => {
    const { types } = shapeOf(schema, schemas)
    return types.size === 0 || types.has('string')
  })
  return [
    `"writeBody":${choices ? `chooseFormat((_format, at) => ${choices}${main})` : main}`,
    ...listNeeded({
      multipartText: mayBeText || isNested,
      arrangeParts:
        isNested ||
        multipart.some(
          ({ content_type, verbatim, item_encoding }) => item_encoding || !(verbatim || isFormData(content_type)),
        ),
      styledParts: parts.some(styleOf),
      writePartHeaders: parts.some(({ headers }) => headers),
      textAs: partTypes.some(hasOwnSyntax),
    }),
  ]
}

/** Those of a value's fields or items, at every depth. */
function listEncodings({ encoding = {}, prefix_encoding = [], item_encoding }: PartsEncoding): FieldEncoding[] {
  const own = [...Object.values(encoding), ...prefix_encoding, ...(item_encoding ? [item_encoding] : [])]
  return [...own, ...own.flatMap(listEncodings)]
}

/** What the API's keys need. Each is a function declaration, since `api` stands before it. */
export function listKeyCode({ security_schemes }: Ir): string[] {
  const keys = Object.values(security_schemes).filter((scheme) => scheme.type === 'apiKey')
  const hasCookie = keys.some(({ location }) => location === 'cookie')
  return listNeeded({
    // fetch itself keeps Authorization from another origin.
    fetchGuarding: keys.some(({ location, name }) => location === 'header' && name.toLowerCase() !== 'authorization'),
    writeQuery: keys.some(({ location }) => location === 'query'),
    writeCookies: hasCookie,
    refuseForbiddenHeaders: hasCookie,
  })
}
