import fs from 'node:fs'
import path from 'node:path'
import { ifPossible } from '@x-cli/util'
import picomatch from 'picomatch'
import { observe } from './observe.js'

type Pattern = string | { base: string; glob: string }

interface Matches {
  files: string[]
  folders: string[]
}

const withSlashes = (file: string): string => file.replaceAll(path.sep, '/')

/** The files that a glob matches, and each folder where a new match could appear. */
export const matchGlob = (pattern: Pattern, negations: string[], root: string): Matches =>
  observe('glob', [pattern, negations, root], () => walkFolders(pattern, negations, root))

function walkFolders(pattern: Pattern, negations: string[], root: string): Matches {
  const { base, glob } = typeof pattern === 'string' ? picomatch.scan(withSlashes(pattern)) : pattern
  const top = path.resolve(root, base)
  const matches = picomatch(glob)
  const negated = negations.map((negation) => path.posix.normalize(withSlashes(negation.slice(1))))
  const isNegated = picomatch(negated)
  const isLeftOut = picomatch(negated.filter((negation) => negation.endsWith('/**')))
  const fromRoot = (file: string): string => withSlashes(path.relative(root, file))
  const maxDepth = glob.includes('**') ? Number.POSITIVE_INFINITY : glob.split('/').length

  const files: string[] = []
  const folders = [top]
  for (const folder of folders) {
    for (const entry of ifPossible(() => fs.readdirSync(folder, { withFileTypes: true })) ?? []) {
      const file = path.join(folder, entry.name)
      const relative = withSlashes(path.relative(top, file))
      if (!entry.isDirectory()) {
        if (matches(relative) && !isNegated(fromRoot(file))) files.push(file)
      } else if (relative.split('/').length < maxDepth && mayHoldSources(file) && !isLeftOut(fromRoot(file)))
        folders.push(file)
    }
  }
  return { files: files.sort(), folders }
}

/** Our own output holds copies of the workflows, which must not be read as sources. */
const mayHoldSources = (folder: string): boolean =>
  !/^(\.|(node_modules|__pycache__)$)/.test(path.basename(folder)) && !fs.existsSync(path.join(folder, '.x-cli'))
