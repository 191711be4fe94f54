// Whether a record meets the rule `availableWhen`.

import { type Condition, conditionReferences, evaluateCondition, MASKED, resolveReference } from '@x-cli/ir'

/** Undefined where that rests on a field which the record does not show. */
export function judgeRecord(condition: Condition, record: unknown): boolean | undefined {
  if ('not' in condition) {
    const verdict = judgeRecord(condition.not, record)
    return verdict === undefined ? undefined : !verdict
  }
  if ('all' in condition || 'any' in condition) {
    const [parts, decisive] = 'all' in condition ? [condition.all, false] : [condition.any, true]
    const verdicts = parts.map((part) => judgeRecord(part, record))
    return verdicts.includes(decisive) ? decisive : verdicts.includes(undefined) ? undefined : !decisive
  }
  // Many backends leave out a field that is null.
  const asksForNull =
    'compare' in condition &&
    [condition.left, condition.right].some((side) => 'literal' in side && side.literal === null)
  const isShown = conditionReferences(condition).every((reference) => {
    const value = resolveReference(reference, { record })
    const isMasked = reference.path.some(
      (_, at) => resolveReference({ text: '', path: reference.path.slice(0, at + 1) }, { record }) === MASKED,
    )
    return !isMasked && (value !== undefined || reference.optional || asksForNull)
  })
  return isShown ? evaluateCondition(condition, { record }) : undefined
}
