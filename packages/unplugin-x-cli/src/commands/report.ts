// What the commands tell the person at the terminal. All of it goes to stderr.
import { formatProblems, type Problem, type State, summarize } from '@x-cli/compiler'

const CLEAR_LINE = '\r\x1b[2K'

const isTerminal = !!process.stderr.isTTY && process.env.TERM !== 'dumb'
let isProgressShown = false

/** One line, overwritten by the next. Compiling blocks the process, so it changes by phase and not by the clock. */
export function showProgress(message: string): void {
  if (!isTerminal) return
  process.stderr.write(`${CLEAR_LINE}${`${message}...`.slice(0, (process.stderr.columns || 80) - 1)}`)
  isProgressShown = true
}

export function clearProgress(): void {
  if (isProgressShown) process.stderr.write(CLEAR_LINE)
  isProgressShown = false
}

export function say(text: string): void {
  clearProgress()
  process.stderr.write(`${text.trimEnd()}\n`)
}

export function printProblems(problems: Problem[], root: string): void {
  clearProgress()
  if (problems.length > 0) say(formatProblems(problems, { root, color: isTerminal && process.stderr.hasColors() }))
}

export function printState(state: State, root: string): void {
  printProblems(state.problems, root)
  if (state.ok) say(summarize(state, root).join('\n'))
}
