import type { Ir } from '@x-cli/ir'
import { everyTool, kindTraits } from '@x-cli/ir'

/** Notes on each workflow what it runs that needs the user's consent, so that this is asked before it starts. */
export function withConfirmations(ir: Ir): Ir {
  const byId = new Map(everyTool(ir).map((tool) => [tool.id, tool]))
  const workflows = ir.workflows.map((workflow) => {
    const reached = new Set([byId.get(workflow.id)])
    for (const tool of reached) for (const id of (tool && kindTraits(tool).calls) ?? []) reached.add(byId.get(id))
    const confirms = [...reached].flatMap((tool) => (tool !== workflow && tool?.rules?.confirm ? tool.id : []))
    return confirms.length > 0 ? { ...workflow, rules: { origins: [], ...workflow.rules, confirms } } : workflow
  })
  return { ...ir, workflows }
}
