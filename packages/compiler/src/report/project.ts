import type { Inputs, Project } from '../load/inputs.js'
import type { Problem } from '../problems/problem.js'
import { createReporter } from './reporter.js'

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
