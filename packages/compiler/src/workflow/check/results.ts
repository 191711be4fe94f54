import type { Endpoint, Tool } from '@x-cli/ir/model'
import type { Schema } from '@x-cli/ir/schema'
import { successResponse } from '@x-cli/ir/tools'
import type { Step } from '@x-cli/ir/workflow'

/** The schemas of what a step offers to references, by the name that follows `$steps.<step>`. */
export type Members = Record<string, Schema>

const objectOf = (properties: Members): Schema => ({ type: 'object', properties })

/** `outputs` describes what a called workflow returns. */
export function membersOf(step: Step, tool: Tool | undefined, outputs: Schema, isRepeated: boolean): Members {
  const each = (schema: Schema): Schema => (isRepeated ? { type: 'array', items: schema } : schema)
  const response = (body: Schema): Schema =>
    objectOf({ status: { type: 'integer' }, headers: { additionalProperties: { type: 'string' } }, body: each(body) })
  if (step.kind === 'workflow') return { outputs: each(outputs), output: each(outputs), response: response(outputs) }
  if (step.kind === 'endpoint') return { response: response(tool?.kind === 'endpoint' ? bodyOf(tool, step) : {}) }
  const output: Schema = tool?.kind === 'cli' && tool.output === 'text' ? { type: 'string' } : {}
  return { output: each(output), stdout: each({ type: 'string' }), exit_code: { type: 'integer' } }
}

/** What stands for a step where no part of it is named: in a workflow's default outputs. */
export const mainMember = (members: Members): Schema => members.output ?? members.response?.properties?.body ?? {}

/** A step with a test of its own may also go on after a reply that is no success. */
function bodyOf(endpoint: Endpoint, { success, on_failure }: Step): Schema {
  const main = successResponse(endpoint)
  if (!main?.schema) return {}
  const others = endpoint.responses.filter(({ status }) => success || on_failure || (status >= 200 && status < 300))
  const anyOf = [...new Set([main, ...others])].flatMap(({ schema }) => schema ?? [])
  return anyOf.length > 1 ? { anyOf } : main.schema
}
