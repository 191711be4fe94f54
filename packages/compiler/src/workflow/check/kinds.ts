// What a step takes and gives, by the kind of tool that it runs.

import type { Criterion, Endpoint, Schema, Step, Template, Tool } from '@x-cli/ir'
import {
  conditionReferences,
  describeSelected,
  evaluateCondition,
  isFile,
  planSelection,
  successResponse,
} from '@x-cli/ir'
import { type Context, fitArguments, fitRequest } from './inputs.js'

/** The schemas of what a step offers to references, by the name that follows `$steps.<step>`. */
export type Members = Record<string, Schema>

interface StepContract {
  /** Checks the step's inputs, and returns them with their literals converted. */
  fit(fields: Record<string, Template>): Record<string, Template>
  /** The schema of the tool's result: an endpoint's reply, a program's output, or what a workflow returns. */
  body: Schema
  /** The same for a failure, where that can be described. */
  failureBody?: Schema
}

/** `outputs` holds what each workflow returns, by id. */
export function findContract(step: Step, tool: Tool, outputs: Map<string, Schema>, context: Context): StepContract {
  switch (tool.kind) {
    case 'endpoint':
      return {
        fit: (fields) => (step.checks === 'none' ? fields : fitRequest(fields, tool, context)),
        // A step has no `_select`, so it may read only what is asked for by default.
        body:
          tool.selected_by === 'caller'
            ? describeSelected(planSelection(tool, [], context.schemas))
            : acceptedBody(tool, step.success),
        failureBody: anyBody(tool),
      }
    case 'cli':
      return { fit: (fields) => fitArguments(fields, tool, 'argument', context), body: tool.output ?? {} }
    case 'workflow':
      return { fit: (fields) => fitArguments(fields, tool, 'input', context), body: outputs.get(tool.id) ?? {} }
    default:
      return { fit: (fields) => fitArguments(fields, tool, 'input', context), body: tool.output ?? {} }
  }
}

/** With `for_each`, a step gives lists. */
export function listMembers({ kind }: Step, body: Schema, isRepeated = false): Members {
  const each = (schema: Schema): Schema => (isRepeated ? { type: 'array', items: schema } : schema)
  const text = each({ type: 'string' })
  const headers: Schema = { additionalProperties: { type: 'string' } }
  const response: Schema = { type: 'object', properties: { status: { type: 'integer' }, headers, body: each(body) } }
  return {
    endpoint: { response },
    tool: { output: each(body) },
    cli: { output: each(body), stdout: text, stderr: text, exit_code: { type: 'integer' } as const },
    workflow: { outputs: each(body), output: each(body), response },
  }[kind]
}

/** What a step's own criteria may read beside its members. */
export const listRequestMembers = ({ kind }: Step): Members =>
  kind === 'endpoint' ? { request: {}, method: { type: 'string' } } : {}

/** What stands for a step where no part of it is named: in a workflow's default outputs. */
export const mainMember = (members: Members): Schema => members.output ?? members.response?.properties?.body ?? {}

/** The bodies that a step can go on with: those of successes, and of the other statuses that its criteria accept. */
function acceptedBody(endpoint: Endpoint, success: Criterion[] = []): Schema {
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
function anyBody({ responses }: Endpoint): Schema {
  const hasErrorBodies = responses.some(({ status, schema }) => schema && (status === 0 || status >= 400))
  return hasErrorBodies ? unionOf(responses.map(({ schema }) => schema)) : {}
}

function unionOf(schemas: (Schema | null)[]): Schema {
  const anyOf = [...new Set(schemas)].filter((schema) => schema !== null)
  return anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? {})
}
