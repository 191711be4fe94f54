import type { ReplyForm } from './http.js'
import type { Endpoint, Response } from './model.js'
import { resolve, type Schemas } from './schema.js'
import { isFile, shapeOf } from './shape.js'
import { successResponse } from './signature.js'

const JSON_OR_ANY = /^(?:\*|application)\/\*|[/+]json *(?:;|$)/i

/** The response that describes a status. Documents often say 200 where the backend answers 201. */
export function responseFor(endpoint: Endpoint, status: number): Response | undefined {
  const { responses } = endpoint
  return (
    responses.find((response) => !response.range && response.status === status) ??
    responses.find((response) => response.range && response.status === status - (status % 100)) ??
    (status < 300 ? successResponse(endpoint) : responses.find((response) => response.status === 0))
  )
}

/** How to read a reply whose label is not the one that its document gives. */
export function replyFormOf({ content_type, schema }: Response, schemas: Schemas): ReplyForm | undefined {
  if (!content_type || (schema && isFile(resolve(schema, schemas)))) return undefined
  const types = shapeOf(schema ?? {}, schemas).types
  const isText = types.size === 1 && types.has('string')
  if (!JSON_OR_ANY.test(content_type)) return isText ? 'text' : undefined
  if (types.size > 0) return types.has('string') ? undefined : 'json'
  return /json/i.test(content_type) ? 'structure' : undefined
}

/** Whether a redirect is one of the operation's own answers, so that its address may be the result. */
export const declaresRedirect = ({ responses }: Endpoint): boolean =>
  responses.some(({ status }) => status >= 300 && status < 400 && status !== 304)

/** Whether a redirect is all that the operation promises, as in single sign-on. */
export const isResultRedirect = ({ responses }: Endpoint, status: number): boolean =>
  responses.every((response) => response.status < 200 || response.status >= 300) &&
  responses.some((response) => response.status === (response.range ? 300 : status)) &&
  status >= 300 &&
  status < 400
