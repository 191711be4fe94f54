// Puts `roles`, `restrict` and `availableWhen` on tools of every kind. A record's reader is found among all of them.

import { type AccessRules, everyTool, type Ir, type Tool } from '@x-cli/ir'
import type { AccessOptions } from '../../access-options.js'
import type { Reporter } from '../../problems/problem.js'
import { nameOf, type Statement } from '../statement.js'
import { readAvailability } from './availability.js'
import { Restrictions } from './restrict.js'
import { withTenantReads } from './tenant.js'

const ACCESS_RULES: string[] = ['roles', 'restrict', 'availableWhen'] satisfies (keyof AccessOptions)[]

/** A step that changed a tool's id would lose its statements, and the tool would be open to everyone. */
function findStatements(tool: Tool, statementsById: Map<string, Statement[]>): Statement[] | undefined {
  const statements = statementsById.get(tool.id)
  if (statements?.some(({ rules }) => ACCESS_RULES.some((rule) => rule in rules))) return statements
  const lost = tool.rules?.origins.find(({ rule, value }) => value && ACCESS_RULES.includes(rule))
  if (lost) throw new Error(`The build lost the rule "${lost.rule}" of ${nameOf(tool)}.`)
  return undefined
}

const isInDocument = ({ key }: Statement): boolean => key === 'x-agent'

export function bindAccess(ir: Ir, statementsById: Map<string, Statement[]>, reporter: Reporter): Tool[] {
  const restrictions = new Restrictions(ir.schemas, reporter)
  const tools = everyTool(ir).map((tool) => {
    const statements = findStatements(tool, statementsById)
    if (!statements) return tool
    const roles = chooseRoles(tool, findInForce(statements, 'roles'), reporter)
    const restrict = findInForce(statements, 'restrict').flatMap((each, _, all) => restrictions.read(tool, each, all))
    const conditions = findInForce(statements, 'availableWhen').flatMap(
      (each) => readAvailability(ir, tool, each, reporter) ?? [],
    )
    const access: AccessRules = {
      ...(roles && { roles }),
      ...(restrict.length > 0 && { restrict }),
      ...(conditions.length > 0 && { available_when: conditions }),
    }
    return { ...tool, rules: { ...tool.rules, ...access } } as Tool
  })
  restrictions.reportUnused()
  return tools.map((tool) => withTenantReads(ir, tool))
}

/**
 * The statements of one rule that bind a tool, in the order of their weight: patterns, the document, and the config's
 * entries for this tool. A `false` lifts those before it, but a document lifts nothing that the config says.
 */
function findInForce(statements: Statement[], rule: keyof AccessOptions): Statement[] {
  const weigh = (statement: Statement): number => (isInDocument(statement) ? 1 : statement.isExact ? 2 : 0)
  const stated = statements
    .filter((each) => (isInDocument(each) ? each.rules[rule] : each.rules[rule] !== undefined))
    .sort((one, other) => weigh(one) - weigh(other))
  return stated.slice(stated.findLastIndex(({ rules }) => rules[rule] === false) + 1)
}

/** The last statement counts. A document may be untrusted, so it only narrows the roles of a pattern. */
function chooseRoles(tool: Tool, statements: Statement[], reporter: Reporter): string[] | undefined {
  const [last, earlier] = [statements.at(-1), statements.at(-2)?.rules.roles]
  if (!last?.rules.roles) return undefined
  const roles = last.rules.roles.filter((role) => !isInDocument(last) || !earlier || earlier.includes(role))
  if (roles.length > 0) return [...new Set(roles)]
  const message = `The document and the config have no role in common for ${nameOf(tool)}. Give it "roles" by name in the config.`
  return void reporter.error('invalid-rule', message, last.place('roles'))
}
