import path from 'node:path'
import type { Paths } from '../options.js'
import { type Reporter, reportFailure, type SourceFile } from '../problems/problem.js'
import { isModuleFile } from './file-kinds.js'
import type { ModuleSettings } from './module-settings.js'
import { parseText } from './parse.js'
import { findKind, readText } from './read.js'
import { checkRepeatedKeys } from './repeated-keys.js'

/** What a compilation read or looked for. */
export interface Inputs {
  files: Set<string>
  directories: Set<string>
  /** What each URL gave, since a problem there cannot be placed by reading a file. */
  remoteTexts: Map<string, string>
}

export interface Project {
  root: string
  inputs: Inputs
  reporter: Reporter
  moduleSettings?: ModuleSettings
}

const DATA_FILES = '*.{yaml,yml,json}'
const WORKFLOW_FILES = '*.{yaml,yml,json,js,mjs,ts,mts}'
const LIKE_A_SCRIPT = /^export\s+(const\s+(description|inputs)\b|default\s+async\b[\w\s]*\(\s*api\b)/m

/** Reads the files that paths, folders and globs name, in the order given; a glob's matches are sorted. */
export async function readSources(paths: Paths | undefined, project: Project): Promise<SourceFile[]> {
  return [...(await findInputs(paths, DATA_FILES, project))].flatMap((file) => readSource(file, project.reporter))
}

/** The same, and saved scripts too, as text. Of the modules in a folder, only those that look like one are taken. */
export async function readWorkflowSources(paths: Paths | undefined, project: Project): Promise<SourceFile[]> {
  const folders = [paths ?? []].flat().filter((pattern) => isFolder(path.resolve(project.root, pattern)))
  const others = [paths ?? []].flat().filter((pattern) => !folders.includes(pattern))
  const files = await findInputs(paths, WORKFLOW_FILES, project)
  const quiet = { ...project, reporter: { ...project.reporter, warn: () => {} } }
  const named = folders.length > 0 ? await findInputs(others, WORKFLOW_FILES, quiet) : files
  return [...files].flatMap((file) => {
    if (!isModuleFile(file)) return readSource(file, project.reporter)
    if (/\.(d|test|spec)\.\w+$/i.test(file)) return []
    const scripts = readSource(file, project.reporter, () => undefined)
    return scripts.filter(({ text }) => named.has(file) || LIKE_A_SCRIPT.test(text))
  })
}

/** Gives none, and reports why, if the file cannot be read. */
function readSource(file: string, reporter: Reporter, parse = parseText): SourceFile[] {
  try {
    const text = readText(file)
    const source = { file, text, data: parse(file, text) }
    checkRepeatedKeys(source, reporter)
    return [source]
  } catch (error) {
    reportFailure(error, reporter)
    return []
  }
}

const isFolder = (file: string): boolean => findKind(file) === 'folder'

/** Makes files count as inputs, without reading them. A folder stands for all that is in it. */
export async function watchFiles(paths: Paths | undefined, project: Project): Promise<void> {
  for (const file of await findInputs(paths, '**', project)) {
    if (!findKind(file)) project.reporter.warn('no-files', `"watch" names ${file}, which does not exist.`)
  }
}

export async function findInputs(paths: Paths | undefined, inFolder: string, project: Project): Promise<Set<string>> {
  const patterns = [paths ?? []].flat()
  const negations = patterns.filter((pattern) => pattern.startsWith('!'))
  const files = new Set<string>()
  for (const pattern of patterns.filter((candidate) => !negations.includes(candidate))) {
    for (const file of await expand(pattern, { negations, inFolder }, project)) files.add(file)
  }
  for (const file of files) project.inputs.files.add(file)
  return files
}

async function expand(
  pattern: string,
  { negations, inFolder }: { negations: string[]; inFolder: string },
  { root, inputs, reporter }: Project,
): Promise<string[]> {
  const literal = path.resolve(root, pattern)
  const exists = findKind(literal) !== undefined
  if (!isFolder(literal) && (exists || !/[*?[{]/.test(pattern))) return [literal]

  const { matchGlob } = await import('./glob.js')
  const { files, folders } = matchGlob(isFolder(literal) ? { base: pattern, glob: inFolder } : pattern, negations, root)
  for (const folder of folders) inputs.directories.add(folder)
  if (files.length === 0) reporter.warn('no-files', `No file matches "${pattern}".`)
  return files
}
