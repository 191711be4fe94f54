import { referencesBefore, type Step, type Workflow } from '@x-cli/ir'

/** A workflow in the mode `preview`. No reply ever comes, so none is judged, and a step that needs one is skipped. */
export const forPreview = (workflow: Workflow): Workflow => ({ ...workflow, steps: workflow.steps.map(withoutReplies) })

function withoutReplies({ success: _success, on_success: _ends, on_failure: _retries, ...step }: Step): Step {
  const needsReply = referencesBefore(step).some(({ path }) => path[0] === 'steps')
  return needsReply ? { ...step, when: { literal: false } } : step
}
