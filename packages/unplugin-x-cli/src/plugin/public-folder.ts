import fs from 'node:fs'
import path from 'node:path'

const SERVED_FOLDERS = new Set(['public', 'public_html', 'static', 'www', 'wwwroot', 'htdocs'])

/** Whether a bundler's output looks like files that a web server hands to anyone. */
export function looksPublic(bundleDir: string, root: string): boolean {
  const isServed = path
    .relative(root, bundleDir)
    .split(path.sep)
    .some((folder) => SERVED_FOLDERS.has(folder))
  return isServed || fs.existsSync(path.join(bundleDir, 'index.html'))
}

export const publicNotice = (outDir: string): string =>
  `The skills in ${outDir} lie among a site's public files, so whoever visits the site can read them. ` +
  'For the client alone, set "formats: []". To keep the skills, there or elsewhere, set "outDir".'
