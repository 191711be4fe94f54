import { everyTool, type Ir, type Rules } from '@x-cli/ir'

/** Whether any tool has one of these rules. */
export const hasRule = (ir: Ir, ...names: (keyof Rules)[]): boolean =>
  everyTool(ir).some(({ rules }) => rules && names.some((name) => rules[name]))

/** The rules that hold a caller back, unlike those that change only what is shown. */
export const BINDING_RULES = ['workflow_only', 'confirm', 'fixed', 'hide', 'mask'] as const

/** As an author writes it. */
export const ruleName = (rule: (typeof BINDING_RULES)[number]): string =>
  rule === 'workflow_only' ? 'workflowOnly' : rule
