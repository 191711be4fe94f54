import type { Action, Condition, Criterion, Reference, Step } from '@x-cli/ir'
import { conditionReferences, templateReferences } from '@x-cli/ir'

const criterionReferences = (criterion: Criterion): Reference[] =>
  criterion.type === 'simple' ? conditionReferences(criterion.condition) : [criterion.context]

export const actionReferences = (actions: Action[]): Reference[] =>
  actions.flatMap(({ criteria }) => criteria.flatMap(criterionReferences))

/** The references that are read once it has a reply, and which may therefore name the step itself. */
export function referencesAfter({ success = [], on_success = [], on_failure = [], outputs = {} }: Step): Reference[] {
  return [
    ...success.flatMap(criterionReferences),
    ...actionReferences([...on_success, ...on_failure]),
    ...Object.values(outputs).flatMap(templateReferences),
  ]
}

export function listConditions({ when, success = [], on_success = [], on_failure = [] }: Step): Condition[] {
  const criteria = [...success, ...[...on_success, ...on_failure].flatMap((action) => action.criteria)]
  return [when ?? [], ...criteria.map((criterion) => (criterion.type === 'simple' ? criterion.condition : []))].flat()
}
