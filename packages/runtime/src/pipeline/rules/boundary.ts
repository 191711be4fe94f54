// What a skill with rules refuses of any call, since it could carry the call past the rules of another operation.

import { CallError, type Endpoint, type Tool } from '@x-cli/ir'
import { isRecord, own, percentDecode } from '@x-cli/util'
import { BINDING_RULES, hasRule, ruleName } from '../../core/used-rules.js'
import type { Invocation, Stage } from '../stage.js'

/** Rails, Laravel and others take it for the request's method. */
const METHOD_OVERRIDE = '_method'

const REROUTING_HEADER = /^x-((http-)?method(-override)?|(original|rewrite)-url)$/i

const refusal = (message: string, rule: string): CallError =>
  new CallError('INVALID_ARGUMENTS', `${message} Nothing was sent.`, { rule })

export const boundaryStage: Stage<Tool> = ({ ir }, next) => {
  if (!hasRule(ir, 'workflow_only')) return next
  return async (call) => {
    const { tool, context } = call
    if (tool.rules?.workflow_only && !context.workflow && !context.isTenantCheck) {
      throw new CallError('NOT_ALLOWED', 'Only a workflow may call this operation.', { rule: 'workflowOnly' })
    }
    return next(call)
  }
}

/** Refuses what could send a request to another method or route than its own. */
export const detourStage: Stage<Endpoint> = ({ ir }, next) => {
  const rule = BINDING_RULES.find((name) => hasRule(ir, name))
  if (!rule) return next
  return async (call) => {
    const fault = detourIn(call, call.tool)
    if (fault) throw refusal(fault, ruleName(rule))
    return next(call)
  }
}

function detourIn({ arguments: args, undeclared, context }: Invocation, endpoint: Endpoint): string | undefined {
  // A caller's header could change the method, the route or how the body is read. A workflow's author wrote a step's headers.
  const others = Object.keys({ ...undeclared?.headers, ...undeclared?.cookies })
  const header = others.find((name) => !context.workflow || REROUTING_HEADER.test(name))
  if (header !== undefined)
    return `The operation declares no header or cookie ${JSON.stringify(header)}, and this skill's rules do not allow it.`
  const pooled = [
    undeclared?.query,
    ...Object.values(undeclared?.query ?? {}),
    undeclared?.body,
    ...Object.values(args),
  ]
  if (endpoint.method === 'POST' && pooled.some(overridesMethod))
    return `This skill's rules do not allow "${METHOD_OVERRIDE}".`
  const climbing = endpoint.params.find(({ location, arg }) => location === 'path' && climbs(own(args, arg)))
  return climbing && `"${climbing.arg}" must not hold a ".." segment.`
}

const overridesMethod = (value: unknown): boolean =>
  typeof value === 'string'
    ? /(^|&)(_|%5f)method=/i.test(value)
    : isRecord(value) && Object.keys(value).some((key) => key.toLowerCase() === METHOD_OVERRIDE)

/** The slashes are sent encoded, but some proxies decode them and then resolve the dots. */
const climbs = (value: unknown): boolean =>
  typeof value === 'string' && /(^|[/\\])\.\.([/\\;]|$)/.test(percentDecode(value))
