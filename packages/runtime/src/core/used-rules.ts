import { everyTool, type Ir, type Rules } from '@x-cli/ir'
import { memoize } from '@x-cli/util'

const listUsedRules = memoize((ir: Ir): Set<string> => {
  const stated = everyTool(ir).flatMap(({ rules = {} }) => Object.entries(rules))
  return new Set(stated.filter(([, value]) => value).map(([name]) => name))
})

/** Whether any tool has one of these rules. */
export const hasRule = (ir: Ir, ...names: (keyof Rules)[]): boolean => names.some((name) => listUsedRules(ir).has(name))

/** Whether any call of the skill can need consent. */
export const usesConsent = (ir: Ir): boolean => hasRule(ir, 'confirm') || ir.writes?.confirmAfter !== undefined

/** The rules that hold a caller back, unlike those that change only what is shown. */
export const BINDING_RULES = [
  'workflow_only',
  'confirm',
  'fixed',
  'hide',
  'mask',
  'roles',
  'restrict',
  'available_when',
] as const

/** As an author writes it. */
export const ruleName = (rule: (typeof BINDING_RULES)[number]): string =>
  rule.replace(/_(.)/, (_, letter) => letter.toUpperCase())
