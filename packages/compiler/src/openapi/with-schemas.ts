import { type Endpoint, type Rules, type Schema, withSignature } from '@x-cli/ir'

type Change = (schema: Schema) => Schema

/** A copy in which `change` has replaced each schema that the endpoint holds. */
export function withSchemas(endpoint: Endpoint, change: Change): Endpoint {
  const changed = <Part extends object>(part: Part): Part => changePart(part, change)
  const { params, request_body, responses, rules } = endpoint
  return withSignature({
    ...endpoint,
    params: params.map(changed),
    request_body: request_body && {
      ...changed(request_body),
      ...(request_body.alternatives && { alternatives: request_body.alternatives.map(changed) }),
    },
    responses: responses.map(changed),
    ...(rules && { rules: withRuleSchemas(rules, change) }),
  })
}

export const withRuleSchemas = (rules: Rules, change: Change): Rules => ({
  ...rules,
  ...(rules.fixed && { fixed: rules.fixed.map((part) => changePart(part, change)) }),
  ...(rules.hide && { hide: rules.hide.map((part) => changePart(part, change)) }),
})

function changePart<Part extends object>(part: Part, change: Change): Part {
  if ('param' in part) return { ...part, param: changePart(part.param as object, change) }
  return 'schema' in part && part.schema ? { ...part, schema: change(part.schema) } : part
}
