import { type Ir, type Rules, type Tool, toolsOf } from '@x-cli/ir'
import { memoize } from '@x-cli/util'

/** Also those that only workflows may call. */
export const everyTool = memoize((ir: Ir): Tool[] => [...toolsOf(ir), ...Object.values(ir.workflow_only ?? {})])

/** Whether any tool has one of these rules. A skill with rules has version 2, so a plain one is not looked through. */
export const hasRule = (ir: Ir, ...names: (keyof Rules)[]): boolean =>
  ir.ir_version > 1 && everyTool(ir).some(({ rules }) => rules && names.some((name) => rules[name]))

/** The rules that hold a caller back, unlike those that change only what is shown. */
export const BINDING_RULES = ['workflow_only', 'confirm', 'fixed', 'hide', 'mask'] as const

/** As an author writes it. */
export const ruleName = (rule: (typeof BINDING_RULES)[number]): string =>
  rule === 'workflow_only' ? 'workflowOnly' : rule
