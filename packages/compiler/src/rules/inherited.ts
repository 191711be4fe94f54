import { combineEffects, type Ir, reachedTools } from '@x-cli/ir'

/** A workflow takes on what rules say of the tools that it runs: their effect, and the consent to ask before it starts. */
export function withInheritedRules(ir: Ir): Ir {
  const workflows = ir.workflows.map((workflow) => {
    const { presumed: _, ...rest } = workflow
    const reached = reachedTools(ir, workflow)
    const confirms = reached.flatMap(({ id, rules }) => (rules?.confirm ? id : []))
    const rules = confirms.length > 0 && { rules: { origins: [], ...workflow.rules, confirms } }
    return { ...rest, ...combineEffects([workflow, ...reached]), ...rules }
  })
  return { ...ir, workflows }
}
