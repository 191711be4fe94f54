// The rules of a tool that is no endpoint.

import { kindTraits, type Tool } from '@x-cli/ir'
import type { Reporter } from '../problems/problem.js'
import type { OperationRules } from '../rule-options.js'
import { isOfApi } from '../toolset.js'
import { commonRules, mergeRules, type RuleContext } from './apply.js'
import { removeArguments } from './arguments.js'
import { replyRules } from './replies.js'
import type { Statement } from './statement.js'

type Rule = keyof OperationRules

/** Why a rule cannot apply to such a tool. A pattern passes over it. */
const INAPPLICABLE: Partial<Record<Rule, string>> = {
  name: 'its own file names it',
  paging: 'it is no request',
  success: 'its own source says when it succeeds',
}
/** Under a pattern, these bind a workflow through its calls. `'*': { workflowOnly: true }` leaves the workflows open. */
const THROUGH_CALLS: Rule[] = ['fixed', 'hide', 'mask', 'workflowOnly', 'undo']

export function curateLocalTool(
  given: Tool,
  matching: Statement[],
  { schemas, reporter, originOf }: RuleContext,
): Tool {
  for (const { others } of matching) others.push(given)
  const statements = matching.map((statement) => keepApplicable(given, statement, reporter))
  const { tool, rules: ofArguments } = removeArguments(given, statements, schemas, reporter)
  const ofReplies = replyRules(given, statements, schemas)
  const common = commonRules(statements, originOf)
  if (common.origins.length === 0) return given
  const { name, summary, description } = mergeRules(statements)
  return {
    ...tool,
    ...(name && { tool_name: name, short_name: name }),
    ...(summary && { summary }),
    ...(description && { description }),
    rules: { ...ofArguments, ...ofReplies, ...common },
  }
}

function keepApplicable(tool: Tool, statement: Statement, reporter: Reporter): Statement {
  const { noun, calls } = kindTraits(tool)
  const { isExact, key } = statement
  const applies = (rule: Rule): boolean => {
    const cause = rule === 'name' && isOfApi(tool) ? undefined : INAPPLICABLE[rule]
    if (cause && isExact)
      reporter.error(
        'invalid-rule',
        `"${rule}" cannot apply to the ${noun} "${tool.id}": ${cause}.`,
        statement.place(rule),
      )
    if (cause || !calls || isExact) return !cause
    // A workflow asks for what it runs, so `confirm: false` on an operation holds within it too.
    return !THROUGH_CALLS.includes(rule) && !(rule === 'confirm' && /^\s*effect:/i.test(key))
  }
  return {
    ...statement,
    rules: Object.fromEntries(Object.entries(statement.rules).filter(([rule]) => applies(rule as Rule))),
  }
}
