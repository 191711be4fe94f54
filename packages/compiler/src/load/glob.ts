import fs from 'node:fs'
import path from 'node:path'
import picomatch from 'picomatch'

const DATA_FILES = '*.{yaml,yml,json}'

const withSlashes = (file: string): string => file.replaceAll(path.sep, '/')

/** The files that a glob matches, or a folder's YAML and JSON files, and each folder where a new match could appear. */
export function matchGlob(
  pattern: { glob: string } | { folder: string },
  negations: string[],
  root: string,
): { files: string[]; folders: string[] } {
  const { base, glob } =
    'folder' in pattern ? { base: pattern.folder, glob: DATA_FILES } : picomatch.scan(withSlashes(pattern.glob))
  const top = path.resolve(root, base)
  const matches = picomatch(glob)
  const isNegated = picomatch(negations.map((negation) => path.posix.normalize(withSlashes(negation.slice(1)))))
  const maxDepth = glob.includes('**') ? Number.POSITIVE_INFINITY : glob.split('/').length

  const files: string[] = []
  const folders = [top]
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      const file = path.join(folder, entry.name)
      const relative = withSlashes(path.relative(top, file))
      if (!entry.isDirectory()) {
        if (matches(relative) && !isNegated(withSlashes(path.relative(root, file)))) files.push(file)
      } else if (relative.split('/').length < maxDepth && mayHoldSources(file)) folders.push(file)
    }
  }
  return { files: files.sort(), folders }
}

/** Our own output holds copies of the workflows, which must not be read as sources. */
const mayHoldSources = (folder: string): boolean =>
  !/^(\.|node_modules$)/.test(path.basename(folder)) && !fs.existsSync(path.join(folder, '.x-cli'))

function entriesOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}
