import fs from 'node:fs'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import type { runServeProgram } from '../run.js'
import { compileWithCache } from './code-cache.js'

const SHELL_COMMANDS = ['call', 'search', 'describe', 'run']

/** Runs x-cli-runtime.mjs, the bundle of run.ts that lies beside the entry. It is one function, so `vm` can compile it. */
export function loadRuntime(entryUrl: string): typeof runServeProgram {
  const url = new URL('x-cli-runtime.mjs', entryUrl)
  const file = fileURLToPath(url)
  if (!fs.existsSync(file)) {
    console.error(`error: ${file} is missing. Copy all of the skill's scripts/x-cli-*.mjs, or build it again.`)
    process.exit(1)
  }
  const script = compileWithCache(file, readPurpose(process.argv.slice(2)))
  return script.runInThisContext()(createRequire(url), url.href).runServeProgram
}

/** V8 keeps bytecode only for the functions that ran, so each purpose has a cache of its own. */
function readPurpose(words: string[]): string {
  if (words[0] === 'api') return words.find((word) => SHELL_COMMANDS.includes(word)) ?? 'api'
  return ['--http', '--mcp'].find((flag) => words.includes(flag))?.slice(2) ?? 'rpc'
}
