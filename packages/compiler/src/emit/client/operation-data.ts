// The literals from which a client builds its requests.
import type { Endpoint, Ir, SecurityScheme } from '@x-cli/ir'
import { capitalize, literal, perPart } from '@x-cli/ir'
import { DOWNLOAD, responseContent } from './media.js'
import { successesOf } from './operation-types.js'

/** JSON as a JavaScript literal, in which a plain `__proto__` key would set the prototype. */
const dataLiteral = (value: unknown): string => literal(value).replace(/(?<=[{,])"__proto__":/g, '["__proto__"]:')

export const operationData = perPart(({ schemas }, endpoint: Endpoint): string => {
  const { method, path, server, accept, request_body: body } = endpoint
  const params = endpoint.params.map((param) => {
    const { name, location, arg, required, style, explode, allow_reserved, content_type, encoding } = param
    return { name, location, arg, required, style, explode, allow_reserved, content_type, encoding }
  })
  const request_body = body && { required: body.required, content_type: body.content_type, encoding: body.encoding }
  const security = endpoint.security?.map((alternative) => Object.keys(alternative))
  const downloads = successesOf(endpoint).filter((response) => responseContent(response, schemas) === DOWNLOAD)
  const files =
    downloads.length > 0 && method !== 'HEAD' ? downloads.map(({ status, range }) => (range ? 2 : status)) : undefined
  return dataLiteral({ method, path, params, request_body, server, accept, security, files })
})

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

export const apiData = (ir: Ir): string =>
  dataLiteral({ baseUrl: ir.base_url, placements: Object.fromEntries(placementsOf(ir)) })
