import type { Endpoint, RuleOrigin, Rules, Schemas, Tool } from '@x-cli/ir'
import { kindTraits, RESERVED_TOOL_NAMES, wishedShortName, withSignature } from '@x-cli/ir'
import type { Reporter } from '../problems/problem.js'
import type { OperationRules } from '../rule-options.js'
import { removeArguments } from './arguments.js'
import { findArguments } from './find-argument.js'
import { pagingRule } from './paging.js'
import { replyRules } from './replies.js'
import { nameOf, type Statement } from './statement.js'
import { successRule } from './success.js'

/** Says where one rule of a statement was set. */
export type OriginFinder = (statement: Statement, rule: string) => Pick<RuleOrigin, 'file' | 'line'>

export interface RuleContext {
  schemas: Schemas
  reporter: Reporter
  originOf: OriginFinder
}

/** For a rule that does not add up, the later value wins. */
export const mergeRules = (statements: Statement[]): OperationRules =>
  Object.assign({}, ...statements.map(({ rules }) => rules))

/** The endpoint as agents see it, with the rules that a call needs. */
export function curate(
  endpoint: Endpoint,
  statements: Statement[],
  { schemas, reporter, originOf }: RuleContext,
): Endpoint {
  const { name, summary, description } = mergeRules(statements)
  const { tool: narrowed, rules: ofArguments } = removeArguments(endpoint, statements, schemas, reporter)
  const ofReplies = replyRules(endpoint, statements, schemas)
  const paging = pagingRule(endpoint, statements, schemas)
  const success = successRule(endpoint, statements, schemas, reporter)
  const has = (field: string): boolean => findArguments(endpoint, field, schemas).length > 0
  const partThatApplies = (rule: string, value: unknown): unknown => {
    if (rule === 'paging') return value === paging ? value : {}
    if (rule === 'success') return value === (success ? success.text : success) ? value : {}
    if (rule === 'hide') return (value as string[]).filter(has)
    if (rule === 'select') return (value as string[]).filter((field) => ofReplies.select?.includes(field))
    return rule === 'fixed' ? Object.fromEntries(Object.entries(value as object).filter(([key]) => has(key))) : value
  }
  const common = commonRules(statements, originOf, partThatApplies)
  if (common.origins.length === 0 && !ofArguments.guards && !ofArguments.tenant) return endpoint
  return withSignature({
    ...narrowed,
    ...(name && { tool_name: name, short_name: name }),
    ...(summary && { summary }),
    ...(description && { description }),
    rules: {
      ...ofArguments,
      ...ofReplies,
      ...(paging !== undefined && { paging }),
      ...(success !== undefined && { success }),
      ...common,
    },
  })
}

/** The rules that any kind of tool can have. */
export function commonRules(
  statements: Statement[],
  originOf: OriginFinder,
  partThatApplies: (rule: string, value: unknown) => unknown = (_, value) => value,
): Rules {
  const keywords = [...new Set(statements.flatMap(({ rules }) => rules.keywords ?? []))]
  const origins = statements.flatMap((statement) =>
    Object.entries(statement.rules).flatMap(([rule, written]): RuleOrigin[] => {
      const value = partThatApplies(rule, written)
      // An empty mask is an exemption.
      const isEmpty = rule !== 'mask' && typeof value === 'object' && Object.keys(value ?? {}).length === 0
      return isEmpty ? [] : [{ rule, value, key: statement.key, ...originOf(statement, rule) }]
    }),
  )
  const { confirm, undo, workflowOnly } = mergeRules(statements)
  return {
    ...(keywords.length > 0 && { keywords }),
    ...(confirm && { confirm: true }),
    ...(undo && { undo }),
    ...(workflowOnly && { workflow_only: true }),
    origins,
  }
}

/** A new name may not be one by which another operation is known, or calls meant for that one would reach this. */
export function checkNames(
  statementsOf: Map<Tool, Statement[]>,
  maxLength: number | undefined,
  reporter: Reporter,
): void {
  const renamed = [...statementsOf].flatMap(([endpoint, statements]) => {
    const statement = statements.findLast(({ rules }) => rules.name)
    return statement?.rules.name ? [{ endpoint, statement, name: statement.rules.name }] : []
  })
  if (renamed.length === 0) return
  const owners = new Map<string, Set<Tool>>()
  const claim = (name: string, endpoint: Tool): unknown =>
    owners.set(name, (owners.get(name) ?? new Set<Tool>()).add(endpoint))
  for (const endpoint of statementsOf.keys()) {
    const { id, tool_name, operation_id } = endpoint
    for (const name of [id, tool_name, operation_id ?? id, wishedShortName(endpoint)]) claim(name, endpoint)
  }
  for (const { endpoint, statement, name } of renamed) {
    const rival = [...(owners.get(name) ?? [])].find((owner) => owner !== endpoint)
    const request = rival && kindTraits(rival).request
    const fault = [
      rival && `${request ? `${request.method} ${request.path}` : rival.id} has that name`,
      [...RESERVED_TOOL_NAMES, 'run_script', 'run_readonly_script', 'then'].includes(name) && 'that name is built in',
      maxLength && name.length > maxLength && `toolNames.maxLength leaves it ${maxLength} characters`,
    ].find(Boolean)
    const message = `${nameOf(endpoint)} cannot be named "${name}": ${fault}.`
    if (fault) reporter.error('duplicate-name', message, statement.place('name'))
    claim(name, endpoint)
  }
}
