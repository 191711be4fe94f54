import { cached } from '@x-cli/ir'
import type { Problem, Reporter, Where } from '../problems/problem.js'
import { createLocator } from './locate.js'

interface CollectingReporter extends Reporter {
  /** All that was reported, each once and with its line. */
  problems(): Problem[]
}

/** `textOf` gives the text of sources that are at hand; any other file is read when a problem lies in it. */
export function createReporter(textOf?: (file: string) => string | undefined): CollectingReporter {
  const reports = new Map<string, { problem: Problem; where: Where | undefined }>()
  const add =
    (severity: Problem['severity']): Reporter['error'] =>
    (code, message, where) => {
      reports.set(JSON.stringify([severity, code, message, where]), { problem: { severity, code, message }, where })
    }
  return {
    error: add('error'),
    warn: add('warning'),
    problems() {
      const findLocator = cached((file: string) => createLocator(file, textOf?.(file)))
      return [...reports.values()].map(({ problem, where }) =>
        where ? findLocator(where.file)(problem, where) : problem,
      )
    },
  }
}
