// The literals from which a client builds its requests.
import type { BodyFormat, Endpoint, Ir, Param, ReplyForm, Response, Schemas, SecurityScheme } from '@x-cli/ir'
import { capitalize, declaresRedirect, isReadOnly, literal, perPart, replyFormOf } from '@x-cli/ir'
import { memoize, memoizePair } from '@x-cli/util'
import { deriveReplyFacts } from '@x-cli/wire'
import { DOWNLOAD, responseContent } from './media.js'
import { successesOf } from './operation-types.js'
import { listKeyCode, listOperationCode, needsQuery } from './optional-code.js'
import { renderProtocol } from './protocols.js'

/** JSON as a JavaScript literal, in which a plain `__proto__` key would set the prototype. */
export const dataLiteral = (value: unknown): string =>
  literal(value).replace(/(?<=[{,])"__proto__":/g, '["__proto__"]:')

/** Operations share most of their parameters and responses. */
const parameterData = memoize((param: Param): string => {
  const { name, location, arg, required, encoding } = param
  const { style, explode, allow_reserved, dotted, unstyled, content_type } = param
  const placement = { style, explode, allow_reserved, dotted, unstyled, content_type }
  return dataLiteral({ name, location, arg, required, ...placement, encoding })
})

const findReplyForm = memoizePair((schemas: Schemas, response: Response) => replyFormOf(response, schemas))

export const renderOperation = (ir: Ir, endpoint: Endpoint, isListing: boolean): string =>
  `{${renderMembers(ir, endpoint)}${needsQuery(endpoint, isListing) ? ',writeQuery' : ''}}`

const renderMembers = perPart((ir, endpoint: Endpoint): string => {
  const { method, path, params, server, accept, formats, request_body: body } = endpoint
  const alternatives = body?.alternatives?.map(({ schema: _, ...alternative }) => alternative)
  const request_body = body && { required: body.required, ...formatData(body), alternatives }
  const security = endpoint.security?.map((alternative) => Object.keys(alternative))
  const rule = endpoint.rules?.success
  const route = `"method":${literal(method)},"path":${literal(path)},"params":[${params.map(parameterData).join()}]`
  const data = dataLiteral({ request_body, server, accept, formats, security, ...replyData(endpoint, ir.schemas) })
  const test = rule && `(scope) => evaluateCondition(${dataLiteral(rule.condition)}, scope)`
  const success =
    test === undefined
      ? ''
      : `,"success":(accept) => ruleForFormat(${test}, accept${accept ? `, ${literal(accept)}` : ''})`
  return `${route},${data.slice(1, -1)},${listOperationCode(endpoint, ir.schemas).join()}${success}${renderProtocol(endpoint)}`
})

function formatData(format: BodyFormat): BodyFormat {
  const { content_type, verbatim, file_types, encoding, prefix_encoding, item_encoding } = format
  return { content_type, verbatim, file_types, encoding, prefix_encoding, item_encoding }
}

function replyData(endpoint: Endpoint, schemas: Schemas): object {
  const keyOf = ({ status, range }: Response): number => (range ? status / 100 : status)
  const successes = successesOf(endpoint)
  const files = successes.filter((response) => responseContent(response, schemas) === DOWNLOAD).map(keyOf)
  const forms = new Map<number, ReplyForm>()
  for (const response of [...endpoint.responses, ...successes]) {
    const form = findReplyForm(schemas, response)
    // A lone success stands for all of them.
    if (form) forms.set(response === successes[0] && successes.length === 1 ? 2 : keyOf(response), form)
  }
  return {
    files: files.length > 0 && endpoint.method !== 'HEAD' ? files : undefined,
    forms: forms.size > 0 ? Object.fromEntries(forms) : undefined,
    redirects: declaresRedirect(endpoint) || undefined,
    isWrite: isReadOnly(endpoint) === ['GET', 'HEAD'].includes(endpoint.method) ? undefined : !isReadOnly(endpoint),
    facts: deriveReplyFacts(endpoint, schemas),
  }
}

export function placementsOf({ security_schemes }: Ir): [name: string, placement: object][] {
  return Object.entries(security_schemes).flatMap(([name, scheme]) =>
    scheme.type === 'mutualTLS' ? [] : [[name, placementOf(scheme)] as [string, object]],
  )
}

function placementOf(scheme: SecurityScheme): object {
  if (scheme.type !== 'apiKey') {
    return {
      part: 'headers',
      name: 'authorization',
      prefix: scheme.type === 'http' ? capitalize(scheme.scheme) : 'Bearer',
    }
  }
  if (scheme.location === 'header') return { part: 'headers', name: scheme.name.toLowerCase() }
  return { part: scheme.location === 'query' ? 'query' : 'cookies', name: scheme.name }
}

export function apiData(ir: Ir): string {
  const data = dataLiteral({ baseUrl: ir.base_url, placements: Object.fromEntries(placementsOf(ir)) })
  return `{${[data.slice(1, -1), ...listKeyCode(ir)].join()}}`
}
