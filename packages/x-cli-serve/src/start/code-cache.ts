// Node 20 lacks `module.enableCompileCache`, and an agent in a shell starts a process for each call.
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import vm from 'node:vm'
import { ifPossible } from '@x-cli/util'
import { stateFolder } from '../files/state-folder.js'

/** A server saves before it ends, since V8 drops the bytecode of functions that have not run for long. */
const SAVE_AFTER_MS = 10_000
const MAX_AGE_MS = 30 * 24 * 3600 * 1000

/** Compiles a script with the bytecode of its first good run. It does without a cache that it cannot read or write. */
export function compileWithCache(filename: string, purpose: string): vm.Script {
  const source = fs.readFileSync(filename)
  const cacheFile = ifPossible(() => locateCache(source, purpose))
  const cachedData = cacheFile ? ifPossible(() => fs.readFileSync(cacheFile)) : undefined
  const script = new vm.Script(source.toString(), { filename, cachedData })
  if (!cacheFile || (cachedData && !script.cachedDataRejected)) return script

  const saveOnce = (exitCode = 0): void => {
    clearTimeout(timer)
    process.off('exit', saveOnce)
    if (exitCode === 0) ifPossible(() => save(script, cacheFile))
  }
  const timer = setTimeout(saveOnce, SAVE_AFTER_MS).unref()
  process.on('exit', saveOnce)
  return script
}

/** Bytecode is run, so it lies where only its user writes: never in a skill, or in a shared temporary folder. */
function locateCache(source: Buffer, purpose: string): string | undefined {
  const folder = path.join(stateFolder(), 'code-cache')
  const found = fs.statSync(folder, { throwIfNoEntry: false })
  if (found && process.getuid && (found.uid !== process.getuid() || found.mode & 0o022)) return undefined
  // V8 accepts the bytecode of any script of the same length, so the name must say which script it is for.
  const digest = createHash('sha256').update(source).digest('hex').slice(0, 20)
  return path.join(folder, `${[digest, purpose, process.version, process.platform, process.arch].join('-')}.cache`)
}

function save(script: vm.Script, cacheFile: string): void {
  const folder = path.dirname(cacheFile)
  const draft = `${cacheFile}.${process.pid}`
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 })
  fs.writeFileSync(draft, script.createCachedData(), { mode: 0o600 })
  fs.renameSync(draft, cacheFile)
  for (const file of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
    if (Date.now() - fs.statSync(file).mtimeMs > MAX_AGE_MS) fs.rmSync(file)
  }
}
