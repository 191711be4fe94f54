// What a valid document may lack that an agent needs.
import {
  declaresNext,
  type Endpoint,
  findRole,
  type Ir,
  isFile,
  isPaged,
  resolve,
  type Schema,
  type Schemas,
  shapeOf,
} from '@x-cli/ir'
import { isJson, isMultipart } from '../openapi/media-types.js'
import { successesOf } from '../openapi/responses.js'
import { hasFileField } from '../openapi/uploads.js'
import type { Reporter, Where } from '../problems/problem.js'

/** Each gives what is wrong and its cure, or nothing. */
const CHECKS: Record<string, (endpoint: Endpoint, ir: Ir) => string | false> = {
  'no-summary': ({ summary }) =>
    summary === null && 'has no summary, which is what an agent chooses a tool by. Add a "summary" of one line.',
  'untyped-reply': (endpoint, { schemas }) =>
    hasUntypedReply(endpoint, schemas) &&
    'does not say what its reply holds, so an agent must guess at the fields. Give the reply a "schema" with "properties", or status 204 if it is empty.',
  'unknown-paging': (endpoint, ir) =>
    findRole(ir, endpoint).action === 'list' &&
    !isPaged(ir, endpoint) &&
    !declaresNext(endpoint, ir.schemas) &&
    endpoint.rules?.paging === undefined &&
    'gives a list with no known paging, so an agent cannot tell whether it has every row. Name its paging arguments in "x-agent: { paging }", or write "paging: false" there if it always gives all.',
  'upload-without-file': (endpoint, { schemas }) =>
    isUploadWithoutFile(endpoint, schemas) &&
    'looks like an upload, but takes no file. Give its multipart body a field with "type: string" and "format: binary".',
}

export function lintEndpoints(ir: Ir, places: ReadonlyMap<string, { where: Where }>, reporter: Reporter): void {
  for (const endpoint of Object.values(ir.endpoints)) {
    // These cures are OpenAPI's.
    if (endpoint.protocol) continue
    const where = places.get(endpoint.id)?.where
    for (const [code, check] of Object.entries(CHECKS)) {
      const finding = check(endpoint, ir)
      if (finding)
        reporter.warn(code, `${endpoint.method} ${endpoint.path} ${finding}`, where && { ...where, atKey: true })
    }
  }
}

/** A write may well answer with no body, but a GET that succeeds with 200 has one. */
function hasUntypedReply({ method, responses }: Endpoint, schemas: Schemas): boolean {
  const isRedirect = responses.some(({ status }) => status >= 300 && status < 400 && status !== 304)
  const [reply] = successesOf(responses)
  if (!reply) return method === 'GET' && responses.length === 0
  if (reply.status === 204 || method === 'HEAD') return false
  if (reply.content_type === null) return method === 'GET' && !isRedirect
  return isJson(reply.content_type) && saysNothing(reply.schema ?? {}, schemas)
}

function saysNothing(schema: Schema, schemas: Schemas): boolean {
  const row = shapeOf(schema, schemas).items ?? schema
  const { type = 'object', additionalProperties, anyOf, oneOf, enum: values } = resolve(row, schemas)
  if (shapeOf(row, schemas).properties.size > 0 || anyOf || oneOf || values) return false
  const isEmptyOrMap = additionalProperties === false || Object.keys(additionalProperties ?? {}).length > 0
  return !isEmptyOrMap && [type].flat().some((each) => each === 'object' || each === 'array')
}

function isUploadWithoutFile({ method, path, request_body: body }: Endpoint, schemas: Schemas): boolean {
  if (!body) return method === 'POST' && /\/upload(_?files?)?\/?$/i.test(path)
  const formats = [body, ...(body.alternatives ?? [])].map(({ schema = body.schema }) => schema)
  const takesFile = formats.some((schema) => isFile(resolve(schema, schemas)) || hasFileField(schema, schemas))
  // Django REST framework offers multipart beside JSON for every form, so only the preferred type counts.
  return isMultipart(body.content_type) && !takesFile
}
