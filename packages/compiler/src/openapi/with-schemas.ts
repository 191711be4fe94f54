import { type Endpoint, type Schema, withSignature } from '@x-cli/ir'

/** A copy in which `change` has replaced each schema that the endpoint holds. */
export function withSchemas(endpoint: Endpoint, change: (schema: Schema) => Schema): Endpoint {
  const changed = <Part extends object>(part: Part): Part => {
    if ('param' in part) return { ...part, param: changed(part.param as object) }
    return 'schema' in part && part.schema ? { ...part, schema: change(part.schema) } : part
  }
  const { params, request_body, responses, rules } = endpoint
  const removed = {
    ...(rules?.fixed && { fixed: rules.fixed.map(changed) }),
    ...(rules?.hide && { hide: rules.hide.map(changed) }),
  }
  return withSignature({
    ...endpoint,
    params: params.map(changed),
    request_body: request_body && {
      ...changed(request_body),
      ...(request_body.alternatives && { alternatives: request_body.alternatives.map(changed) }),
    },
    responses: responses.map(changed),
    ...(rules && { rules: { ...rules, ...removed } }),
  })
}
