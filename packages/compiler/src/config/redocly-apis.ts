import path from 'node:path'
import { isUrl } from '../load/file-kinds.js'
import type { Inputs } from '../load/inputs.js'
import { skillName } from '../names/skill-name.js'
import type { SkillOptions } from '../options.js'
import { type Problem, reportFailure } from '../problems/problem.js'
import { findRedoclyFile } from '../redocly/find.js'
import { createReporter } from '../report/reporter.js'
import type { Config } from './types.js'

interface RedoclyApis {
  /** The document of each alias. */
  documents: Map<string, string>
  problems: Problem[]
  files: string[]
}

/** The `apis` of the project's redocly.yaml. */
export async function readRedoclyApis(options: SkillOptions, root: string): Promise<RedoclyApis> {
  const inputs: Inputs = { files: new Set(), directories: new Set(), remoteTexts: new Map() }
  const reporter = createReporter()
  const documents: RedoclyApis['documents'] = new Map()
  const file = findRedoclyFile(options, root, inputs.files)
  if (file) {
    const [{ RedoclyConfig }, { listApis }] = await Promise.all([
      import('../redocly/config.js'),
      import('../redocly/apis.js'),
    ])
    try {
      const config = await RedoclyConfig.load(file, { ...options, lint: false }, { root, inputs, reporter })
      for (const { alias = '', openapi } of listApis(config)) documents.set(alias, openapi)
    } catch (error) {
      reportFailure(error, reporter)
    }
  }
  return { documents, problems: await reporter.problems(), files: [...inputs.files] }
}

/** A skill for each document. Where aliases share one, it goes by its path, so that its build asks which is meant. */
export function skillsForApis({ documents }: RedoclyApis, root: string): Config {
  const skills = [...documents]
    .filter(([, document], index) => [...documents.values()].indexOf(document) === index)
    .map(([alias, document]) => ({
      name: skillName(alias),
      openapi: isUrl(document) ? document : path.relative(root, document),
    }))
  return skills.length > 1 ? { skills } : { openapi: skills[0]?.openapi }
}
