import path from 'node:path'
import { DEFAULT_OUT_DIR, readConfigFile } from '@x-cli/compiler'
import { IR_PATH } from '@x-cli/ir'
import { InputError } from '@x-cli/util'
import { glob } from 'tinyglobby'
import { FORMATS } from './skill-folders.js'

const MAX_OUT_DIR_DEPTH = 5

/** Where the project's build writes. Only the bundler knows its own folder, so that one is looked for. */
export async function findOutDir(): Promise<string> {
  const { config } = await readConfigFile({}, process.cwd())
  if (config?.outDir) return config.outDir
  const irFiles = await glob(`**/{${FORMATS}}/*/${IR_PATH}`, {
    ignore: '**/node_modules/**',
    deep: MAX_OUT_DIR_DEPTH + 3,
  })
  const outDirs = [...new Set(irFiles.map((file) => path.posix.join(file, '../../../..')))].sort()
  if (outDirs.includes(DEFAULT_OUT_DIR)) return DEFAULT_OUT_DIR
  if (outDirs.length > 1) throw new InputError(`Several folders hold skills. Name one of ${outDirs.join(', ')}.`)
  return outDirs[0] ?? DEFAULT_OUT_DIR
}
