import { overruleEffect, type Tool } from '@x-cli/ir'
import type { Reporter } from '../problems/problem.js'
import type { Statement } from './statement.js'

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
