import type { CallContext, Catalogue, ServedSkill, ToolResult } from '@x-cli/runtime'
import { memoize, messageOf } from '@x-cli/util'
import type { History } from './history.js'
import { observe, type Task } from './observe.js'
import { type Origin, recordsOf } from './record.js'

/** The same skill, with each call of an agent added to the history. */
export function recordedSkill(
  skill: ServedSkill,
  history: History,
  origin: () => Pick<Origin, 'skill' | 'options' | 'root'>,
): ServedSkill {
  const recorded = memoize((catalogue: Catalogue): Catalogue => {
    async function record(task: Task, context: CallContext = {}, planId?: string): Promise<ToolResult> {
      const observed = await observe(catalogue, task, context, planId)
      try {
        history.add(catalogue.ir.name, recordsOf(observed, { ...origin(), catalogue, caller: 'agent' }).kept)
      } catch (error) {
        // The call has been made, so the agent must get its reply.
        console.error(`x-cli: a call is missing from the inspector's history. ${messageOf(error)}`)
      }
      return observed.result
    }
    return {
      ...catalogue,
      call: (tool, args, context) => record({ tool, args }, context),
      // A plan's writes are held, and would be listed as if they had been sent.
      run: (code, readOnly, context) =>
        context?.mode === 'plan' ? catalogue.run(code, readOnly, context) : record({ code, readOnly }, context),
      apply: (planId, context) => record({ code: planId, readOnly: false }, context, planId),
    }
  })
  return {
    ...skill,
    get catalogue() {
      return recorded(skill.catalogue)
    },
  }
}
