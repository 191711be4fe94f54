// x-cli-serve.mjs is this loader, and then run.ts as one script, in comment lines. Node would parse all of a module on
// every start; a script that we compile ourselves can come with its bytecode. See scripts/runtime-file.mjs.
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import vm from 'node:vm'
import { ifPossible } from '@x-cli/util'
import { stateFolder } from '../files/state-folder.js'
import type { runServeProgram } from '../run.js'
import { type CodeCache, cachedScript } from './code-cache.js'
import { tuneV8 } from './v8-flags.js'

/** The build appends it. Its first comment has the script's digest and first line, and the others are the script. */
declare function carriedRuntime(): void

const HEADING = /\/\/ (\w+) (\d+)\s+\/\//
const SHELL_COMMANDS = ['call', 'search', 'describe', 'run']
const SAVE_AFTER_MS = 10_000
const KEPT_MS = 30 * 24 * 3600 * 1000

export function loadRuntime(url: string): typeof runServeProgram {
  const [filename, require] = [fileURLToPath(url), createRequire(url)]
  const text = String(carriedRuntime)
  const heading = HEADING.exec(text)
  if (!heading) throw new Error(`${filename} has lost its comments, which hold the runtime. Build the skill again.`)
  const [{ length }, digest, firstLine] = heading
  const source = text.slice(heading.index + length, -'}'.length).replaceAll('\n//', '\n')
  const options = { filename, lineOffset: Number(firstLine) - 1 }

  const purpose = purposeOf(process.argv.slice(2))
  tuneV8(purpose, require)
  const cache = ifPossible(() => cacheFor(`${digest}-${purpose}`))
  const script = cache ? cachedScript(source, options, cache) : new vm.Script(source, options)
  return script.runInThisContext()(require, url).runServeProgram
}

/** Each purpose runs other code, and so has bytecode of its own. */
function purposeOf(words: string[]): string {
  if (words[0] === 'api') return words.find((word) => SHELL_COMMANDS.includes(word)) ?? 'api'
  return ['--http', '--mcp'].find((flag) => words.includes(flag))?.slice(2) ?? 'rpc'
}

/** Bytecode is run, so it lies where only its user writes: never in a skill, or in a shared temporary folder. */
function cacheFor(name: string): CodeCache | undefined {
  const folder = path.join(stateFolder(), 'code-cache')
  const found = fs.statSync(folder, { throwIfNoEntry: false })
  if (found && process.getuid && (found.uid !== process.getuid() || found.mode & 0o022)) return undefined
  return { stem: path.join(folder, name), saveAfterMs: SAVE_AFTER_MS, prepare: () => removeOldFiles(folder) }
}

function removeOldFiles(folder: string): void {
  for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
    if (Date.now() - fs.statSync(file).mtimeMs > KEPT_MS) fs.rmSync(file)
  }
}
