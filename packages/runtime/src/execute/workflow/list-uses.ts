// Where a workflow uses a list as a whole, so that one page of it would give a wrong result.

import { type Condition, EVERY_ITEM, type Step, type Template, templateReferences, type Workflow } from '@x-cli/ir'
import { memoize } from '@x-cli/util'

export interface ListUse {
  /** A reference's path, which may lead to a list or through one. */
  path: string[]
  /** Set for a loop. */
  maxItems?: number
  /** A page with more items than this gives the same result as the whole list. */
  settledAbove?: number
}

const findInTemplate = (template: Template): ListUse[] => templateReferences(template).map(({ path }) => ({ path }))

export const findInputUses = ({ for_each: loop, inputs }: Step): ListUse[] => [
  ...(loop ? findInTemplate(loop.items).map((use) => ({ ...use, maxItems: loop.max_items })) : []),
  ...findInTemplate(inputs),
]

/** A list that is only given another name stays a page, until something uses it under that name. */
export const findStepOutputUses = ({ outputs = {} }: Step): ListUse[] =>
  findInTemplate({ fields: outputs }).filter(({ path }) => path.includes(EVERY_ITEM) || path.at(-1) === 'length')

export const findConditionUses = ({ when }: Step): ListUse[] => (when ? findInCondition(when, 0) : [])

/** What conditions and the workflow's outputs use of a step. It is read at once, before a later write can shift its pages. */
export const findLaterUses = ({ name }: Step, workflow: Workflow): ListUse[] => groupLaterUses(workflow).get(name) ?? []

const groupLaterUses = memoize(({ steps, outputs }: Workflow) => {
  const uses = [...steps.flatMap(findConditionUses), ...(outputs ? findInTemplate(outputs) : [])]
  const byStep = new Map<string | undefined, ListUse[]>()
  for (const use of uses) {
    const [root, name] = use.path
    if (root === 'steps' && !byStep.get(name)?.push(use)) byStep.set(name, [use])
  }
  return byStep
})

/** A list alone is true once it has an item, and `length > 5` is settled by a page of six. */
function findInCondition(condition: Condition, settledAbove?: number): ListUse[] {
  if ('literal' in condition) return []
  if ('ref' in condition) return [{ path: condition.ref.path, settledAbove }]
  if ('compare' in condition) {
    const sides = [condition.left, condition.right]
    const [bound] = sides.flatMap((side) => ('literal' in side ? Number(side.literal) : []))
    return sides.flatMap((side) => findInCondition(side, bound))
  }
  const parts = 'not' in condition ? [condition.not] : 'all' in condition ? condition.all : condition.any
  return parts.flatMap((part) => findInCondition(part, 0))
}
