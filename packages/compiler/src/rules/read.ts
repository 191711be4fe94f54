// Reads rules from the options and from a document.

import { variablesIn } from '@x-cli/ir'
import { faultsOf } from '@x-cli/util'
import { type Reporter, within } from '../problems/problem.js'
import { type OperationRules, operationRules } from '../rule-options.js'
import type { DocumentRules } from '../toolset.js'
import type { OptionFinder } from './find-option.js'
import type { Statement } from './statement.js'

const EXTENSION = 'x-agent'

const statementOf = (key: string, rules: OperationRules, place: Statement['place']): Statement => ({
  key,
  rules: Object.fromEntries(Object.entries(rules).filter(([, value]) => value !== undefined)),
  place,
  matched: [],
  others: [],
  unbound: new Map(),
  isExact: key === EXTENSION,
  fields: new Map(),
})

/** `outer` leads to the option. In code, an item of a list is found by its text. */
export function readOperations(
  operations: Record<string, OperationRules> = {},
  outer: string[],
  find: OptionFinder,
): Statement[] {
  return Object.entries(operations).flatMap(([key, rules]) => {
    const place: Statement['place'] = (rule, field) => {
      const spelt = typeof field === 'number' ? rules[rule as 'hide']?.[field] : field
      return find([...outer, 'operations', key, rule, spelt].filter((each) => typeof each === 'string'))
    }
    const written = statementOf(key, rules, place)
    // Whoever asks before a DELETE means `POST /bulk_delete` too.
    const widened = rules.confirm ? key.replace(/(?<=^|\.)\s*method:\s*delete\s*$/i, 'effect:delete') : key
    return widened === key
      ? written
      : [written, { ...statementOf(widened, { confirm: true }, place), impliedBy: written }]
  })
}

/** A rule that is passed over would leave open what it was meant to close, so every mistake is an error. */
export function readExtension(
  { value, where }: DocumentRules,
  isTrusted: boolean,
  reporter: Reporter,
): Statement | undefined {
  const faults = faultsOf(operationRules, value, [EXTENSION])
  for (const { keys, message } of faults) reporter.error('invalid-rule', message, within(where, ...keys.slice(1)))
  if (faults.length > 0) return undefined
  const rules = value as OperationRules
  const refuse = (what: string, ...keys: string[]): void => {
    const remedy = 'Move the rule to "operations" in the config, or set trustDocument: true if the document is yours.'
    reporter.error('untrusted-rule', `A document may not ${what}. ${remedy}`, within(where, ...keys))
  }
  if (!isTrusted && rules.readOnly) refuse('say that a write only reads', 'readOnly')
  if (!isTrusted && rules.destructive === false) refuse('say that an operation deletes nothing', 'destructive')
  if (!isTrusted && rules.undo) refuse('name the tool that undoes an operation', 'undo')
  for (const rule of isTrusted ? [] : (['fixed', 'hide', 'mask'] as const)) {
    if (rules[rule] && Object.keys(rules[rule]).length === 0) refuse(`exempt an operation from "${rule}"`, rule)
  }
  for (const [field, fixed] of Object.entries(isTrusted ? {} : (rules.fixed ?? {}))) {
    for (const variable of variablesIn(fixed)) refuse(`read \${${variable}}`, 'fixed', field)
  }
  return statementOf(EXTENSION, rules, (...keys) => within(where, ...keys))
}
