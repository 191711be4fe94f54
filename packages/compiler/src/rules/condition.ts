import { type Condition, conditionReferences, ExpressionError, parseCondition } from '@x-cli/ir'

/** A rule's condition, or what is wrong with it. That is `demand` unless it has references, and `mayRead` allows each. */
export function readCondition(text: string, mayRead: (path: string[]) => boolean, demand: string): Condition | string {
  try {
    const condition = parseCondition(text)
    const references = conditionReferences(condition)
    return references.length > 0 && references.every(({ path }) => mayRead(path)) ? condition : demand
  } catch (error) {
    if (error instanceof ExpressionError) return error.message
    throw error
  }
}
