// Every build runs this file, so it loads nothing of Redocly's.
import path from 'node:path'
import { isUrl } from '../load/file-kinds.js'
import { findKind } from '../load/read.js'
import type { SkillOptions } from '../options.js'

/** Redocly CLI 1 also read the last three. */
const FILE_NAMES = ['redocly.yaml', 'redocly.yml', '.redocly.yaml', '.redocly.yml']

type Choice = Pick<SkillOptions, 'redocly' | 'openapi'>

/** The file that the option names, else the root's, else the nearest above the document in its repository. */
export function findRedoclyFile({ redocly, openapi }: Choice, root: string, watched?: Set<string>): string | undefined {
  if (redocly === false) return undefined
  const expected = path.resolve(root, redocly ?? 'redocly.yaml')
  watched?.add(expected)
  if (redocly) return expected
  const above = openapi ? foldersUpFrom(isUrl(openapi) ? root : path.dirname(path.resolve(root, openapi))) : []
  return [root, ...above]
    .flatMap((folder) => FILE_NAMES.map((name) => path.resolve(folder, name)))
    .find((file) => findKind(file))
}

function foldersUpFrom(folder: string): string[] {
  const parent = path.dirname(folder)
  return parent === folder || findKind(path.join(folder, '.git')) ? [folder] : [folder, ...foldersUpFrom(parent)]
}
