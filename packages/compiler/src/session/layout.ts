// Which files go in which folder. Each folder has its own manifest.
import path from 'node:path'
import { ARCHIVES_FOLDER, isBuiltIn } from '../config/resolve.js'
import { readClientSettings } from '../options.js'
import { pathKey } from '../output/file-names.js'
import type { OutputFile } from '../output-file.js'
import type { BuiltSkill, Output } from './build.js'

export interface Target {
  /** Absolute. */
  dir: string
  files: OutputFile[]
}

export interface Layout {
  /** Absolute. */
  outDir: string
  /** One format of one skill, straight in `outDir`. */
  isFlat: boolean
}

export function foldersOf({ name, formats }: BuiltSkill, { outDir, isFlat }: Layout): Record<string, string> {
  return Object.fromEntries(
    Object.keys(formats).map((format) => [format, isFlat ? outDir : path.join(outDir, format, name)]),
  )
}

export const skillTargets = ({ skills }: Output, layout: Layout): (Target & { isBuiltIn: boolean })[] =>
  skills.flatMap((skill) =>
    Object.entries(foldersOf(skill, layout)).map(([format, dir]) => ({
      dir,
      isBuiltIn: isBuiltIn(format),
      files: skill.formats[format] ?? [],
    })),
  )

export const clientTargets = ({ skills }: Output, root: string): Target[] =>
  skills.flatMap(({ options, client = [] }) => {
    const ofApis = Object.entries(options.apis ?? {}).map(([api, own]) => ({
      dir: readClientSettings(own).dir,
      prefix: `${api}/`,
    }))
    return [{ dir: readClientSettings(options).dir, prefix: '' }, ...ofApis].flatMap(({ dir, prefix }) => {
      const inside = client.filter((file) => file.path.startsWith(prefix))
      const files = inside.map((file) => ({ ...file, path: file.path.slice(prefix.length) }))
      return dir ? [{ dir: path.resolve(root, dir), files }] : []
    })
  })

export async function archiveTarget({ skills, settings }: Output, root: string, outDir: string): Promise<Target> {
  const dir = typeof settings.pack === 'string' ? path.resolve(root, settings.pack) : path.join(outDir, ARCHIVES_FOLDER)
  const { packSkills } = await import('../pack/archives.js')
  return { dir, files: await packSkills(skills) }
}

/** Targets that share a folder share its manifest, so they must be written together. */
export function joinByFolder(targets: Target[]): Target[] {
  const joined = new Map<string, Target>()
  for (const { dir, files } of targets) {
    const earlier = joined.get(pathKey(dir))
    joined.set(pathKey(dir), { dir: earlier?.dir ?? dir, files: [...(earlier?.files ?? []), ...files] })
  }
  return [...joined.values()]
}
