import path from 'node:path'
import type { SkillOptions } from '../options.js'
import { openProject } from '../report/reporter.js'

/** The first of the skills that has the wanted OpenAPI document, or most of the wanted GraphQL files. */
export async function findSameDocument(
  wanted: SkillOptions,
  skills: SkillOptions[],
  root: string,
  aliases?: Map<string, string>,
): Promise<SkillOptions | undefined> {
  async function listFiles({ openapi, graphql }: SkillOptions): Promise<Set<string>> {
    if (wanted.openapi) return new Set(openapi ? [path.resolve(root, aliases?.get(openapi) ?? openapi)] : [])
    const { findInputs } = await import('../load/inputs.js')
    // A URL with a query looks like a glob, so each counts as it is written too.
    const written = [graphql ?? []].flat().map((each) => path.resolve(root, each))
    return new Set([...written, ...(await findInputs(graphql, '**', openProject(root)))])
  }
  const files = [...(await listFiles(wanted))]
  const counts = (await Promise.all(skills.map(listFiles))).map((own) => files.filter((file) => own.has(file)).length)
  const most = Math.max(...counts)
  return most > 0 ? skills[counts.indexOf(most)] : undefined
}
