import type { CallContext, Catalogue, ServedSkill, ToolResult } from '@x-cli/runtime'
import { memoize, messageOf } from '@x-cli/util'
import type { History } from './history.js'
import { observe } from './observe.js'
import { type Origin, recordsOf } from './record.js'

/** The same skill, with each call of an agent added to the history. */
export function recordedSkill(
  skill: ServedSkill,
  history: History,
  origin: () => Pick<Origin, 'skill' | 'options' | 'root'>,
): ServedSkill {
  const recorded = memoize((catalogue: Catalogue): Catalogue => {
    async function call(tool: string, args: unknown, context: CallContext = {}): Promise<ToolResult> {
      const observed = await observe(catalogue, { tool, args }, context)
      try {
        history.add(catalogue.ir.name, recordsOf(observed, { ...origin(), catalogue, caller: 'agent' }).kept)
      } catch (error) {
        // The call has been made, so the agent must get its reply.
        console.error(`x-cli: a call is missing from the inspector's history. ${messageOf(error)}`)
      }
      return observed.result
    }
    return { ...catalogue, call }
  })
  return {
    ...skill,
    get catalogue() {
      return recorded(skill.catalogue)
    },
  }
}
