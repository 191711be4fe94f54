// The rule `roles`. To a caller without the role, the tool does not exist.

import { CallError, type Ir, kindTraits, listRoles, type Tool, toolById } from '@x-cli/ir'
import { cached, memoize } from '@x-cli/util'
import type { PolicyOptions } from '../core/options.js'
import type { CallContext } from '../core/types.js'
import { hasRule } from '../core/used-rules.js'
import { readVariable } from '../core/variables.js'
import type { Allowed } from './stage.js'

export const EVERY_TOOL: Allowed = () => true

/** A text is one role, since the name of a role may hold spaces and commas. */
const toRoles = (given: unknown): string[] =>
  (given instanceof Set ? [...given] : [given].flat()).filter((role) => typeof role === 'string')

/** The roles in a JWT's claim, which may be nested, as Keycloak's `realm_access.roles` is. */
export function readRoles(claims: Record<string, unknown>, claim: string): string[] {
  const roles = toRoles(readVariable(`jwt.${claim}`, { claims }, undefined))
  // RFC 8693 separates scopes by spaces.
  return /^(scope|scp)$/.test(claim) ? roles.flatMap((text) => text.split(' ')) : roles
}

/** Says which tools exist for a caller. Callers with the same roles get the same function, so it can key a cache. */
export function createRoleFilter(ir: Ir, options: PolicyOptions): (context?: CallContext) => Allowed {
  if (!hasRule(ir, 'roles')) return () => EVERY_TOOL
  const named = listRoles(ir)
  const filterFor = cached((key: string): Allowed => {
    const held = new Set<string>(JSON.parse(key))
    // A workflow needs the roles of all that it runs, or it would be a way around them.
    const exists: Allowed = memoize(
      (tool: Tool) =>
        (tool.rules?.roles?.some((role) => held.has(role)) ?? true) &&
        (kindTraits(tool).calls ?? []).flatMap((id) => toolById(ir, id) ?? []).every(exists),
    )
    return exists
  })
  return (context = {}) => {
    const roles = toRoles(context.roles ?? readVariable('context.roles', context, undefined) ?? options.roles)
    return filterFor(JSON.stringify(named.filter((role) => roles.includes(role))))
  }
}

/** For a call that the caller did not name, such as an undo's. It names no tool. */
export const createRoleRefusal = (): CallError =>
  new CallError('NOT_ALLOWED', 'That needs a role which this caller does not have.', { rule: 'roles' })
