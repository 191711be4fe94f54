// Several documents as one skill. Each tool takes its API's name, so nothing of one clashes with another's.

import type { Endpoint, Ir, Schema, Schemas } from '@x-cli/ir'
import { mapSubschemas, refName, refTo } from '@x-cli/ir'
import { mapValues, setOwn } from '@x-cli/util'
import type { Api, RelatesHint } from '../openapi/api.js'

export type JoinedApi = Omit<Api, 'rules' | 'excluded'> & Pick<Ir, 'apis'>

/** The endpoints must have their short names. */
export function joinApis(named: [name: string, api: Api][]): JoinedApi {
  const holders = new Map<string, number>()
  for (const name of named.flatMap(([, api]) => Object.keys(api.schemas)))
    holders.set(name, (holders.get(name) ?? 0) + 1)
  const schemas: Schemas = {}
  const endpoints = named.flatMap(([name, api]) => {
    const newNames = new Map<string, string>()
    for (const old of Object.keys(api.schemas).filter((each) => holders.get(each) !== 1)) {
      let free = `${name}.${old}`
      while (holders.has(free)) free += '_'
      newNames.set(old, free)
    }
    const moved = (schema: Schema): Schema => {
      const target = schema.$ref === undefined ? undefined : newNames.get(refName(schema.$ref))
      return newNames.size === 0 ? schema : { ...mapSubschemas(schema, moved), ...(target && { $ref: refTo(target) }) }
    }
    for (const [old, schema] of Object.entries(api.schemas)) setOwn(schemas, newNames.get(old) ?? old, moved(schema))
    return api.endpoints.map((endpoint) => qualified(name, withSchemas(endpoint, moved)))
  })
  forgetSharedToolNames(endpoints)
  const about = ([name, { title }]: [string, Api]): string => (title ? `${name} (${title})` : name)
  return {
    title: null,
    version: named.map(([, { version }]) => version).join('+'),
    description: named.map(about).join(', '),
    base_url: null,
    security_schemes: {},
    endpoints,
    schemas,
    domains: named.flatMap(([name, { domains }]) =>
      domains.map((domain) => ({
        ...domain,
        name: `${name}.${domain.name}`,
        endpoint_ids: domain.endpoint_ids.map((id) => `${name}.${id}`),
      })),
    ),
    hints: new Map(
      named.flatMap(([name, { hints }]) =>
        [...hints].map(([id, hint]): [string, RelatesHint] => [`${name}.${id}`, hint]),
      ),
    ),
    apis: mapValues(Object.fromEntries(named), ({ title, version, description, base_url, security_schemes }, name) => ({
      title: title ?? name,
      version,
      description,
      base_url,
      security_schemes,
    })),
  }
}

function qualified(api: string, endpoint: Endpoint): Endpoint {
  const { id, tool_name, short_name, ambiguous_names, domain } = endpoint
  return {
    ...endpoint,
    api,
    id: `${api}.${id}`,
    tool_name: `${api}_${tool_name}`,
    short_name: `${api}.${short_name}`,
    ...(ambiguous_names && { ambiguous_names: ambiguous_names.map((name) => `${api}.${name}`) }),
    domain: `${api}.${domain}`,
  }
}

function withSchemas(endpoint: Endpoint, change: (schema: Schema) => Schema): Endpoint {
  const changed = <Part extends object>(part: Part): Part => {
    if ('param' in part) return { ...part, param: changed(part.param as object) }
    return 'schema' in part && part.schema ? { ...part, schema: change(part.schema) } : part
  }
  const { params, request_body, responses, rules } = endpoint
  const removed = {
    ...(rules?.fixed && { fixed: rules.fixed.map(changed) }),
    ...(rules?.hide && { hide: rules.hide.map(changed) }),
  }
  return {
    ...endpoint,
    params: params.map(changed),
    request_body: request_body && {
      ...changed(request_body),
      ...(request_body.alternatives && { alternatives: request_body.alternatives.map(changed) }),
    },
    responses: responses.map(changed),
    ...(rules && { rules: { ...rules, ...removed } }),
  }
}

/** `a_b` + `c` and `a` + `b_c` spell one name. Tools without a name get one later, made from their id. */
function forgetSharedToolNames(endpoints: Endpoint[]): void {
  const byName = new Map<string, Endpoint>()
  for (const endpoint of endpoints) {
    const rival = byName.get(endpoint.tool_name)
    byName.set(endpoint.tool_name, endpoint)
    if (rival) rival.tool_name = endpoint.tool_name = ''
  }
}
