// A workflow in the mode `plan`. A held write has no status and few fields, so nothing may be judged by them.

import { conditionReferences, type Ir, referencesBefore, type Step, targetOf, type Workflow } from '@x-cli/ir'
import type { RehearsalEvents } from '../../core/gate.js'

const isHeld = (step: Step, ir: Ir): boolean => targetOf(step, ir)?.effect !== 'read'

export function forPlan(workflow: Workflow, ir: Ir): Workflow {
  const first = workflow.steps.findIndex((step) => isHeld(step, ir))
  const steps = workflow.steps.map((step, at): Step => {
    if (isHeld(step, ir)) return { ...step, success: undefined, on_failure: undefined }
    // To try a read again after a held write would be to wait for it in vain.
    return first >= 0 && at > first ? { ...step, on_failure: undefined } : step
  })
  return { ...workflow, steps }
}

/** Ends the plan before a step whose course rests on a write's reply. A plain reference fails by itself if it is missing. */
export function checkReferences(step: Step, { steps }: Workflow, ir: Ir, rehearsal: RehearsalEvents): void {
  const toHeld = ({ path: [root, name] }: { path: unknown[] }): boolean =>
    root === 'steps' && steps.some((other) => other.name === name && isHeld(other, ir))
  const references = referencesBefore(step).filter(toHeld)
  const decides = step.when && conditionReferences(step.when).some(toHeld)
  const readsMore = references.some(({ optional, path }) => optional || path.includes('status'))
  if (decides || readsMore) rehearsal.useStandIn('missing')
  else if (references.length > 0) rehearsal.useStandIn('field')
}

/** Whether the workflow ends here rests on the write's reply. */
export const mayEndByReply = (step: Step, ir: Ir): boolean =>
  isHeld(step, ir) && (step.on_success ?? []).some(({ criteria }) => criteria.length > 0)
