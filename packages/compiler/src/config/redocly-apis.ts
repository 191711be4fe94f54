import path from 'node:path'
import { isUrl } from '../load/file-kinds.js'
import { skillName } from '../names/skill-name.js'
import type { SkillOptions } from '../options.js'
import { reportFailure } from '../problems/problem.js'
import { findRedoclyFile } from '../redocly/find.js'
import { type Findings, openProject } from '../report/reporter.js'
import type { Config } from './types.js'

/** The document of each alias. */
type Documents = Map<string, string>

/** The `apis` of the project's redocly.yaml. */
export async function readRedoclyApis(
  options: SkillOptions,
  root: string,
): Promise<Findings & { documents: Documents }> {
  const project = openProject(root)
  const documents: Documents = new Map()
  const file = findRedoclyFile(options, root, project.inputs.files)
  if (file) {
    const { listApis } = await import('../redocly/apis.js')
    const { RedoclyConfig } = await import('../redocly/config.js')
    try {
      const config = await RedoclyConfig.load(file, { ...options, lint: false }, project)
      for (const { alias = '', openapi } of listApis(config)) documents.set(alias, openapi)
    } catch (error) {
      reportFailure(error, project.reporter)
    }
  }
  return { documents, ...project.finish() }
}

/** A skill for each document. Where aliases share one, it goes by its path, so that its build asks which is meant. */
export function skillsForApis(documents: Documents, root: string): Config {
  const skills = [...documents]
    .filter(([, document], index) => [...documents.values()].indexOf(document) === index)
    .map(([alias, document]) => ({
      name: skillName(alias),
      openapi: isUrl(document) ? document : path.relative(root, document),
    }))
  return skills.length > 1 ? { skills } : { openapi: skills[0]?.openapi }
}
