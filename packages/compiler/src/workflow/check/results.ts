import type { Criterion, Endpoint, Schema, Tool } from '@x-cli/ir'
import { conditionReferences, evaluateCondition, isFile, successResponse } from '@x-cli/ir'

/** The schemas of what a step offers to references, by the name that follows `$steps.<step>`. */
export type Members = Record<string, Schema>

/** `body` describes an endpoint's reply, or what a workflow returns. With `for_each`, a step gives lists. */
export function membersOf(kind: Tool['kind'], body: Schema, isRepeated = false): Members {
  const each = (schema: Schema): Schema => (isRepeated ? { type: 'array', items: schema } : schema)
  const text = each({ type: 'string' })
  if (kind === 'cli') return { output: each(body), stdout: text, stderr: text, exit_code: { type: 'integer' } }
  const response: Schema = {
    type: 'object',
    properties: {
      status: { type: 'integer' },
      headers: { additionalProperties: { type: 'string' } },
      body: each(body),
    },
  }
  return kind === 'workflow' ? { outputs: each(body), output: each(body), response } : { response }
}

/** What stands for a step where no part of it is named: in a workflow's default outputs. */
export const mainMember = (members: Members): Schema => members.output ?? members.response?.properties?.body ?? {}

/** The bodies that a step can go on with: those of successes, and of the other statuses that its criteria accept. */
export function acceptedBody(endpoint: Endpoint, success: Criterion[] = []): Schema {
  const onStatus = success
    .flatMap((criterion) => (criterion.type === 'simple' ? [criterion.condition] : []))
    .filter((condition) => conditionReferences(condition).every(({ path }) => path.join('.') === 'response.status'))
  const isAccepted = (status: number): boolean =>
    onStatus.length > 0
      ? onStatus.every((condition) => evaluateCondition(condition, { response: { status } }))
      : status < 300
  const main = successResponse(endpoint)
  const accepted = endpoint.responses.filter(({ status }) => status >= 200 && isAccepted(status))
  // A download, a stream or markup does not arrive in the form that its schema describes.
  if (!main?.schema || isFile(main.schema) || !arrivesAsJson(main.content_type)) return {}
  return unionOf([main, ...accepted].map(({ schema }) => schema))
}

/** Generators write a range where a handler states no type, and such a handler answers in JSON. */
const arrivesAsJson = (type: string | null): boolean => !type || /^\*\/\*|[/+]json(;|$)/i.test(type)

/** Errors are often not documented, and then nothing can be said. */
export function anyBody({ responses }: Endpoint): Schema {
  const hasErrorBodies = responses.some(({ status, schema }) => schema && (status === 0 || status >= 400))
  return hasErrorBodies ? unionOf(responses.map(({ schema }) => schema)) : {}
}

function unionOf(schemas: (Schema | null)[]): Schema {
  const anyOf = [...new Set(schemas)].filter((schema) => schema !== null)
  return anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? {})
}
