import { cached } from '@x-cli/util'
import type { Inputs, Project } from '../load/inputs.js'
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

export interface Findings {
  problems: Problem[]
  /** Absolute: all that was read or looked for, also after an error, and the folders that globs cover. */
  inputs: { files: string[]; directories: string[] }
}

/** A project that notes what is read and reported, until `finish` gives both. */
export function openProject(root: string): Project & { finish(): Findings } {
  const inputs: Inputs = { files: new Set(), directories: new Set(), remoteTexts: new Map() }
  const reporter = createReporter((file) => inputs.remoteTexts.get(file))
  const finish = (): Findings => ({
    problems: reporter.problems(),
    inputs: { files: [...inputs.files], directories: [...inputs.directories] },
  })
  return { root, inputs, reporter, finish }
}
