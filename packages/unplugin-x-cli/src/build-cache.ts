// Where builds are cached, and which x-cli may use what is there.
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import type { CacheSettings } from '@x-cli/compiler/building'
import { canCreate, stateFolder } from '@x-cli/serve/state'
import { packageFile } from './package-file.js'

const CODE_FOLDER = fileURLToPath(new URL('.', import.meta.url))

/** Where a project's builds are cached, unless the option `cache` names a folder. */
export function findCache(root: string): CacheSettings | undefined {
  // Code that runs from its source has no one folder that would show a change.
  if (CODE_FOLDER !== fileURLToPath(packageFile('dist/'))) return undefined
  const modules = path.join(findPackageFolder(root) ?? root, 'node_modules')
  const inProject = path.join(modules, '.cache/x-cli')
  const dir = fs.existsSync(modules) && canCreate(inProject) ? inProject : path.join(stateFolder(), 'build-cache')
  return { dir, version: VERSION }
}

function findPackageFolder(folder: string): string | undefined {
  if (fs.existsSync(path.join(folder, 'package.json'))) return folder
  return path.dirname(folder) === folder ? undefined : findPackageFolder(path.dirname(folder))
}

/** A patch or a rebuild keeps the version's number, but no edit keeps a file's ctime. */
function describeCode(): string {
  const marks = fs
    .readdirSync(CODE_FOLDER)
    .filter((name) => /\.[cm]?js$/.test(name))
    .map((name) => {
      const { size, ctimeMs } = fs.statSync(path.join(CODE_FOLDER, name))
      return `${name} ${size} ${ctimeMs}`
    })
  return [process.version, process.platform, ...marks].join()
}

/** As of the start, since a process goes on with the code that it has loaded. */
const VERSION = describeCode()
