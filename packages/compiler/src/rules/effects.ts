import { isReadOnly, overruleEffect, type Tool } from '@x-cli/ir'
import type { Reporter } from '../problems/problem.js'
import { nameOf, type Statement } from './statement.js'

export const setsEffect = ({ rules }: Statement): boolean => (rules.readOnly ?? rules.destructive) !== undefined

/** The tool with the effect that `readOnly` and `destructive` give it. The later statement wins. */
export function withRuledEffect<Kind extends Tool>(tool: Kind, statements: Statement[], reporter: Reporter): Kind {
  return statements.filter(setsEffect).reduce((earlier, { rules, place }) => {
    if (rules.readOnly && rules.destructive)
      reporter.error('invalid-rule', 'A tool cannot be both "readOnly" and "destructive".', place('destructive'))
    const { presumed: _, ...rest } = earlier
    return { ...rest, ...overruleEffect(earlier, rules) } as Kind
  }, tool)
}

/** A workflow is never milder than a tool that it runs. */
export function checkInheritedEffect(tool: Tool, reached: Tool[], statements: Statement[], reporter: Reporter): void {
  for (const { rules, place } of statements.filter(({ isExact }) => isExact)) {
    const rule = rules.readOnly ? 'readOnly' : 'destructive'
    const drastic = reached.find((each) =>
      rules.readOnly ? !isReadOnly(each) : rules.destructive === false && each.effect === 'delete',
    )
    if (drastic)
      reporter.error('invalid-rule', `"${tool.id}" runs ${nameOf(drastic)}. Say "${rule}" of that tool.`, place(rule))
  }
}
