// What `module.enableCompileCache` does from Node 22 on.
import fs from 'node:fs'
import path from 'node:path'
import vm from 'node:vm'
import { ifPossible } from '@x-cli/util'

export interface CodeCache {
  /** V8 accepts the bytecode of any script of the same length, so this path must say which script it is for. */
  stem: string
  /** For a long life, in which V8 would drop the bytecode of the start. By default it is saved at the end. */
  saveAfterMs?: number
  /** Runs before bytecode is saved. */
  prepare?(): void
}

/** A script with the bytecode of its first good run. The cache may be missing and its folder read-only. */
export function cachedScript(source: string, options: vm.ScriptOptions, cache: CodeCache): vm.Script {
  const { stem, saveAfterMs, prepare } = cache
  const cacheFile = `${[stem, process.version, process.platform, process.arch].join('-')}.cache`
  const cachedData = ifPossible(() => fs.readFileSync(cacheFile))
  const script = new vm.Script(source, { ...options, cachedData })
  if (cachedData && !script.cachedDataRejected) return script

  const saveOnce = (exitCode = 0): void => {
    clearTimeout(timer)
    process.off('exit', saveOnce)
    if (exitCode !== 0) return
    ifPossible(() => prepare?.())
    ifPossible(() => save(script, cacheFile))
  }
  const timer = saveAfterMs && setTimeout(saveOnce, saveAfterMs).unref()
  process.on('exit', saveOnce)
  return script
}

function save(script: vm.Script, cacheFile: string): void {
  const draft = `${cacheFile}.${process.pid}`
  fs.mkdirSync(path.dirname(cacheFile), { recursive: true, mode: 0o700 })
  try {
    fs.writeFileSync(draft, script.createCachedData(), { mode: 0o600 })
    fs.renameSync(draft, cacheFile)
  } finally {
    fs.rmSync(draft, { force: true })
  }
}
