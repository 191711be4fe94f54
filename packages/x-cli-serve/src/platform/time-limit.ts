import vm from 'node:vm'
import type { TimeLimit } from '@x-cli/runtime'

let context: vm.Context | undefined

/** Only a script's timeout can stop a regular expression that backtracks. */
export const timeLimit: TimeLimit = (work, ms) => {
  context ??= vm.createContext()
  try {
    return vm.runInContext('work()', Object.assign(context, { work }), { timeout: ms })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error
    return undefined
  } finally {
    context.work = undefined
  }
}
