import vm from 'node:vm'
import { stringsOfPattern } from '@x-cli/ir'
import RandExp from 'randexp'

const TIMEOUT_MS = 500

const sandbox = { job: (): unknown => undefined }
const runJob = new vm.Script('job()')
const hopeless = new Set<string>()

/**
 * The first of the candidates that matches, or else a string made from the pattern. A document's pattern may take
 * for ever to expand or to match, so both run under a time limit.
 */
export function matchingString(
  pattern: string,
  candidates: string[],
  minLength: number,
  fits: (text: string) => boolean,
): string | undefined {
  if (hopeless.has(pattern)) return undefined
  if (!vm.isContext(sandbox)) vm.createContext(sandbox)
  sandbox.job = () => {
    const matcher = new RegExp(pattern, /\\p\{/i.test(pattern) ? 'u' : '')
    for (const text of attempts(pattern, candidates, minLength)) if (fits(text) && matcher.test(text)) return text
    return undefined
  }
  const start = process.cpuUsage()
  // On a busy machine the time may run out before the job has had its turn.
  do {
    try {
      return runJob.runInContext(sandbox, { timeout: TIMEOUT_MS })
    } catch (error) {
      if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') break
    }
  } while (process.cpuUsage(start).user / 1000 < TIMEOUT_MS / 2)
  hopeless.add(pattern)
  return undefined
}

function* attempts(pattern: string, candidates: string[], minLength: number): Generator<string> {
  yield* candidates
  yield* stringsOfPattern(RandExp, pattern, minLength)
}
