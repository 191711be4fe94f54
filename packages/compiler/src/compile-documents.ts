import type { Ir } from '@x-cli/ir'
import { readApis } from './apis/read.js'
import { draftIr } from './link/index.js'
import type { Inputs } from './load/inputs.js'
import type { DocumentOptions } from './openapi/api.js'
import type { SkillOptions } from './options.js'
import type { Problem } from './problems/problem.js'
import { createReporter } from './report/reporter.js'

interface Documents {
  /** Each with its key in `apis`, or else its skill's name. */
  irs: Ir[]
  problems: Problem[]
  inputs: { files: string[]; directories: string[] }
}

/** Each document as its backend sees it: with all its examples, and without what only concerns agents. */
export async function compileDocuments(skills: SkillOptions[], root: string): Promise<Documents> {
  const inputs: Inputs = { files: new Set(), directories: new Set(), remoteTexts: new Map() }
  const reporter = createReporter((file) => inputs.remoteTexts.get(file))
  const irs: Ir[] = []
  for (const skill of skills) {
    const options: DocumentOptions = { ...skill, allExamples: true }
    for (const { name, api } of (await readApis(options, { root, inputs, reporter })) ?? []) {
      const ir = draftIr(api, skill, reporter)
      irs.push({ ...ir, name: name ?? ir.name })
    }
  }
  return {
    irs,
    problems: await reporter.problems(),
    inputs: { files: [...inputs.files], directories: [...inputs.directories] },
  }
}
