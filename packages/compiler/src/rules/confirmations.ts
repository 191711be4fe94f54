import type { Ir, Tool, Workflow } from '@x-cli/ir'
import { scriptTargets, targetOf } from '@x-cli/ir'

/** Notes on each workflow what it runs that needs the user's consent, so that this is asked before it starts. */
export function withConfirmations(ir: Ir): Ir {
  const needsOf = (workflow: Workflow): string[] => {
    const reached = new Set<Tool>([workflow])
    for (const tool of reached) {
      for (const step of tool.kind === 'workflow' ? tool.steps : []) reached.add(targetOf(step, ir) ?? workflow)
      for (const called of tool.kind === 'workflow' ? scriptTargets(ir, tool) : []) reached.add(called)
    }
    return [...reached].filter((tool) => tool !== workflow && tool.rules?.confirm).map(({ id }) => id)
  }
  const workflows = ir.workflows.map((workflow) => {
    const confirms = needsOf(workflow)
    return confirms.length > 0 ? { ...workflow, rules: { origins: [], ...workflow.rules, confirms } } : workflow
  })
  return { ...ir, workflows }
}
