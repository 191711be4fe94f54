// What a document tells the judge. A typed client carries the facts, and not this file.
import { type Endpoint, isReadOnly, type ReplyFacts, resolve, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { cached } from '@x-cli/util'
import { findFieldRole, SUCCESS_CODE } from './failure-report.js'

/** A read of such a path tells how something else fares, so its `ok` or `status` is the data. */
const STATE_PATH =
  /(health|ping|read(y|iness)|\blive|status|state|progress|check|valid|verif)[^/]*(\/\{[^/]*)?\/?$|(job|task|run|build|operation|execution|export|import|deployment)s?\/\{[^/]*\/?$/i
const ERRORS_PATH = /(error|lint|valid)[^/]*(\/\{[^/]*)?\/?$/i
const UNDER_WAY = /pending|running|queued|progress|processing/i
/** As in "0: success, 1: failure" or "状态码,200 表示成功". */
const DESCRIBED_CODE =
  /^(?:(?!成功|失败|succe|fail|error|非)\D)*(?<!-)(\d+)[\s:\uff1a=-]*(?:表示|代表|为|means|is|for)?\s*(?:成功|success)/i

/** The names come from documents, whose records share most of them. */
const findRole = cached((name: string) => findFieldRole(name) ?? null)

export function deriveReplyFacts(endpoint: Endpoint, schemas: Schemas): ReplyFacts | undefined {
  const fields = shapeOf(endpoint.output ?? {}, schemas).properties
  const roles = new Set<string | null>()
  for (const name of fields.keys()) roles.add(findRole(name))
  const has = (role: string): boolean => roles.has(role)
  const isRecord = has('identity')
  const isWrapper = !isRecord && has('data')
  const errors = endpoint.responses.flatMap(({ status, schema }) =>
    status === 0 || status >= 400 ? (schema ?? []) : [],
  )
  const refusals: [string, unknown[]][] = []
  const codes: [string, string[]][] = []
  const own = isReadOnly(endpoint) && !isWrapper ? listStateFields(endpoint.path) : []
  for (const [name, schema] of fields) {
    const role = findRole(name)
    const values = listValues(schema, schemas)
    const isOnlyTrue = values.length === 1 && values[0] === true
    const listIn = (error: Schema): unknown[] => listValues(shapeOf(error, schemas).properties.get(name) ?? {}, schemas)
    const refused = values.length > 0 && !isRecord ? errors.flatMap(listIn).filter((one) => !values.includes(one)) : []
    if (isOnlyTrue && (role === 'flag' || (!isRecord && !isReadOnly(endpoint)))) refused.push(false)
    if (refused.length > 0) refusals.push([name, [...new Set(refused)]])
    const isCode = (role === 'code' || role === 'errorCode') && !isRecord && (isWrapper || has('message'))
    const listed = isCode ? listSuccessCodes(values, resolve(schema, schemas).description) : []
    if (listed.length > 0) codes.push([name, listed])
    const isState = (role === 'status' || role === 'flag') && (isRecord || UNDER_WAY.test(values.join()))
    if (!role || (isState && isReadOnly(endpoint))) own.push(name)
  }
  // A schema without any such field would only make a client larger.
  const reports = fields.size === 0 || ['flag', 'errorCode', 'code', 'status', 'error'].some(has)
  const facts = {
    ...(refusals.length > 0 && { refusals: Object.fromEntries(refusals) }),
    ...(codes.length > 0 && { codes: Object.fromEntries(codes) }),
    ...(reports && own.length > 0 && { own: [...new Set(own)] }),
  }
  return Object.keys(facts).length > 0 ? facts : undefined
}

const listStateFields = (path: string): string[] => [
  ...(STATE_PATH.test(path) ? ['ok', 'status', 'state'] : []),
  ...(ERRORS_PATH.test(path) ? ['errors'] : []),
]

/** The values that a schema allows, or none where it does not list them. */
function listValues(schema: Schema, schemas: Schemas): unknown[] {
  const resolved = resolve(schema, schemas)
  return resolved.const === undefined ? (resolved.enum ?? []) : [resolved.const]
}

function listSuccessCodes(values: unknown[], description = ''): string[] {
  if (values.length === 1) return values.map(String).filter((code) => SUCCESS_CODE.test(code))
  const code = DESCRIBED_CODE.exec(description.slice(0, 200))?.[1]
  return code && description.match(/成功|success/gi)?.length === 1 ? [code] : []
}
