import { CallError, type Criterion, evaluateCondition, resolveReference, type Scope } from '@x-cli/ir'
import { loadJsonPath, memoize } from '@x-cli/util'
import { textOf } from '@x-cli/wire'
import type { TimeLimit } from '../../core/platform.js'
import { approximate } from '../../validate/values.js'

const JSONPATH_TIMEOUT_MS = 1000

/** The first criterion that does not hold. */
export async function firstUnmet(
  criteria: readonly Criterion[],
  scope: Scope,
  timeLimit?: TimeLimit,
): Promise<Criterion | undefined> {
  for (const criterion of criteria) if (!(await holds(criterion, scope, timeLimit))) return criterion
  return undefined
}

async function holds(criterion: Criterion, scope: Scope, timeLimit?: TimeLimit): Promise<boolean> {
  if (criterion.type === 'simple') return evaluateCondition(criterion.condition, scope)
  const subject = resolveReference(criterion.context, scope)
  if (subject === undefined || subject === null) return false
  if (criterion.type === 'jsonpath') return selectsAny(criterion.text, subject, timeLimit)
  return (await regexOf(criterion)).matcher(textOf(subject)).find()
}

/** RE2 matches in linear time, whatever the pattern. */
const regexOf = memoize(async ({ text }: Criterion) => (await import('re2js')).RE2JS.compile(text))

/** JSONPath's `match` and `search` use a backtracking engine, so they are stopped where the platform can. */
async function selectsAny(path: string, subject: unknown, timeLimit: TimeLimit = (work) => work()): Promise<boolean> {
  const query = (await loadJsonPath()).compile(path)
  const found = timeLimit(() => query.lazyQuery(approximate(subject) as never).next(), JSONPATH_TIMEOUT_MS)
  if (!found) throw new CallError('TIMEOUT', `The JSONPath ${path} took more than ${JSONPATH_TIMEOUT_MS} ms.`)
  return !found.done
}
