// Where a workflow uses a list as a whole, so that one page of it would give a wrong result.

import {
  type Condition,
  EVERY_ITEM,
  type Reference,
  type Step,
  type Template,
  templateReferences,
  type Workflow,
} from '@x-cli/ir'
import { memoize } from '@x-cli/util'

export interface ListUse {
  /** From the scope to what may be a list. */
  path: string[]
  /** Set for a loop. */
  maxItems?: number
  /** A page with more items than this gives the same result as the whole list. */
  settledAbove?: number
}

function toListUse({ path }: Reference): ListUse {
  const end = path.includes(EVERY_ITEM) ? path.indexOf(EVERY_ITEM) : path.at(-1) === 'length' ? -1 : path.length
  return { path: path.slice(0, end) }
}

const findInTemplate = (template: Template): ListUse[] => templateReferences(template).map(toListUse)

export const findInputUses = ({ for_each: loop, inputs }: Step): ListUse[] => [
  ...(loop ? findInTemplate(loop.items).map((use) => ({ ...use, maxItems: loop.max_items })) : []),
  ...findInTemplate(inputs),
]

/** A list that is only given another name stays a page, until something uses it under that name. */
export const findStepOutputUses = ({ outputs = {} }: Step): ListUse[] =>
  templateReferences({ fields: outputs }).flatMap((reference) => {
    const use = toListUse(reference)
    return use.path.length < reference.path.length ? use : []
  })

/** What conditions and the workflow's outputs use of a step. It is read at once, before a later write can shift its pages. */
export const findLaterUses = ({ name }: Step, workflow: Workflow): ListUse[] => groupLaterUses(workflow).get(name) ?? []

const groupLaterUses = memoize(({ steps, outputs }: Workflow) => {
  const last = { path: ['steps', steps.at(-1)?.name ?? '', 'response', 'body'] }
  const uses: ListUse[] = [
    ...steps.flatMap(({ when }) => (when ? findInCondition(when, 0) : [])),
    ...(outputs ? findInTemplate(outputs) : [last]),
  ]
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
  if ('ref' in condition) return [{ ...toListUse(condition.ref), settledAbove }]
  if ('compare' in condition) {
    const sides = [condition.left, condition.right]
    const [bound] = sides.flatMap((side) => ('literal' in side ? Number(side.literal) : []))
    return sides.flatMap((side) => findInCondition(side, bound))
  }
  const parts = 'not' in condition ? [condition.not] : 'all' in condition ? condition.all : condition.any
  return parts.flatMap((part) => findInCondition(part, 0))
}
