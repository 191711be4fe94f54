import { BODY_ARG, docComment, type Endpoint, type Param, propertyKey, type Response, type Schema } from '@x-cli/ir'
import { memoizePair } from '@x-cli/util'
import { isMultipart } from '../../openapi/media-types.js'
import { schemaDoc } from './docs.js'
import { formatsOf, requestContent, responseContent } from './media.js'
import type { SchemaTypes } from './schema-types.js'
import type { Use } from './schema-uses.js'

export const NO_ARGUMENTS = '{ [key: string]: never }'

const INDENT = '  '

const textOf = (content: string | Schema, use: Use, types: SchemaTypes): string =>
  typeof content === 'string' ? content : types.render(content, use, { indent: INDENT })

/** Operations share most of their parameters and responses. */
const renderParameter = memoizePair((types: SchemaTypes, { arg, required, schema, description, deprecated }: Param) => {
  const doc = schemaDoc({ ...schema, description: description ?? schema.description, deprecated })
  return fieldLine(arg, required, textOf(schema, 'request', types), doc)
})

const renderResponse = memoizePair((types: SchemaTypes, response: Response) =>
  textOf(responseContent(response, types.schemas), 'response', types),
)

export function argumentsType({ params, request_body: body }: Endpoint, types: SchemaTypes): string {
  const lines = params.map((param) => renderParameter(types, param))
  if (body) {
    const type = formatsOf(body)
      .map((format) =>
        textOf(
          requestContent(format, types.schemas),
          isMultipart(format.content_type) ? 'multipart' : 'request',
          types,
        ),
      )
      .join(' | ')
    lines.push(fieldLine(BODY_ARG, body.required, type, schemaDoc({ description: body.description ?? undefined })))
  }
  return lines.length === 0 ? NO_ARGUMENTS : `{\n${lines.join('')}}`
}

const fieldLine = (name: string, required: boolean, type: string, doc: string | undefined): string =>
  `${docComment(doc, INDENT)}${INDENT}${propertyKey(name)}${required ? `: ${type}` : `?: ${type} | undefined`};\n`

const isSuccess = ({ status }: Response): boolean => status >= 200 && status < 300

/** The responses that are typed as successes. Where none is declared, `default` stands for them. */
export function successesOf({ responses }: Endpoint): Response[] {
  const successes = responses.filter(isSuccess)
  if (successes.length > 0) return successes
  const fallback = responses.find(({ status }) => status === 0)
  return [{ description: null, content_type: null, schema: null, ...fallback, status: 200, range: true }]
}

/** A union with a member for each response, and one for all other errors, so that `ok` and `status` both narrow it. */
export function resultType(endpoint: Endpoint, types: SchemaTypes): string {
  const failures = endpoint.responses.filter(({ status }) => status >= 300)
  const declared = [...successesOf(endpoint), ...failures]
  const dataOf = (response: Response | undefined): string => {
    if (endpoint.method === 'HEAD') return 'null'
    return response ? renderResponse(types, response) : 'unknown'
  }
  const statusesIn = (hundreds: number[]): string => {
    const exact = declared.filter(({ status, range }) => !range && hundreds.includes(Math.floor(status / 100)))
    const except = exact.length > 0 ? `, ${exact.map(({ status }) => status).join(' | ')}` : ''
    return `client.StatusIn<${hundreds.join(' | ') || 'never'}${except}>`
  }
  const members = declared.map((response) => {
    const status = response.range ? statusesIn([response.status / 100]) : response.status
    return `${isSuccess(response)}, ${status}, ${dataOf(response)}`
  })
  const open = [3, 4, 5].filter((hundred) => !failures.some(({ status, range }) => range && status === hundred * 100))
  members.push(`false, ${statusesIn(open)}, ${dataOf(endpoint.responses.find(({ status }) => status === 0))}`)
  return members.map((member) => `\n${INDENT}| client.ApiResult<${member}>`).join('')
}
