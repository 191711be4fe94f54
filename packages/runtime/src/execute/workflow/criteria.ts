import type { Criterion } from '@x-cli/ir'
import { CallError, evaluateCondition, resolveReference, type Scope } from '@x-cli/ir'
import { memoize } from '@x-cli/util'
import { textOf } from '@x-cli/wire'
import { approximate } from '../../validate/values.js'

const JSONPATH_TIMEOUT_MS = 1000
let sandbox: object | undefined

/** The first criterion that does not hold. */
export async function firstUnmet(criteria: readonly Criterion[], scope: Scope): Promise<Criterion | undefined> {
  for (const criterion of criteria) if (!(await holds(criterion, scope))) return criterion
  return undefined
}

async function holds(criterion: Criterion, scope: Scope): Promise<boolean> {
  if (criterion.type === 'simple') return evaluateCondition(criterion.condition, scope)
  const subject = resolveReference(criterion.context, scope)
  if (subject === undefined || subject === null) return false
  if (criterion.type === 'jsonpath') return selectsAny(criterion.text, subject)
  return (await regexOf(criterion)).matcher(textOf(subject)).find()
}

/** RE2 matches in linear time, whatever the pattern. */
const regexOf = memoize(async ({ text }: Criterion) => (await import('re2js')).RE2JS.compile(text))

/** JSONPath's `match` and `search` use a backtracking engine, which only a script's timeout can stop. */
async function selectsAny(path: string, subject: unknown): Promise<boolean> {
  const [{ query }, vm] = await Promise.all([import('jsonpath-rfc9535'), import('node:vm')])
  const select = (): boolean => query(approximate(subject) as Parameters<typeof query>[0], path).length > 0
  try {
    sandbox ??= vm.createContext()
    return vm.runInContext('select()', Object.assign(sandbox, { select }), { timeout: JSONPATH_TIMEOUT_MS })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    throw new CallError('TIMEOUT', `The JSONPath ${path} took more than ${JSONPATH_TIMEOUT_MS} ms.`)
  }
}
