import path from 'node:path'
import type { DOCUMENT_SOURCES, SkillOptions } from '../options.js'
import { openProject } from '../report/reporter.js'

/** The first of the skills that has the wanted OpenAPI document, or most of the wanted GraphQL files. */
export async function findSameDocument(
  key: (typeof DOCUMENT_SOURCES)[number],
  wanted: SkillOptions,
  skills: SkillOptions[],
  root: string,
  aliases?: Map<string, string>,
): Promise<SkillOptions | undefined> {
  async function listFiles({ [key]: paths = [] }: SkillOptions): Promise<Set<string>> {
    // A URL with a query looks like a glob, so each counts as it is written too.
    const written = [paths].flat().map((each) => path.resolve(root, aliases?.get(each) ?? each))
    if (key === 'openapi') return new Set(written)
    const { findInputs } = await import('../load/inputs.js')
    return new Set([...written, ...(await findInputs(paths, '**', openProject(root)))])
  }
  const files = [...(await listFiles(wanted))]
  const counts = (await Promise.all(skills.map(listFiles))).map((own) => files.filter((file) => own.has(file)).length)
  const most = Math.max(...counts)
  return most > 0 ? skills[counts.indexOf(most)] : undefined
}
