// What `module.enableCompileCache` does from Node 22 on.
import fs from 'node:fs'
import vm from 'node:vm'

/** A script with the bytecode of its first good run for this purpose, which is kept beside it. */
export function cachedScript(file: string, purpose: string): vm.Script {
  // V8 accepts the bytecode of any script of the same length, so the name says which script it was.
  const key = [purpose, fs.statSync(file).mtimeMs, process.version, process.platform, process.arch].join('-')
  const cacheFile = `${file}.${key}.cache`
  const cachedData = ifPossible(() => fs.readFileSync(cacheFile))
  const script = new vm.Script(fs.readFileSync(file, 'utf8'), { filename: file, cachedData })
  if (!cachedData || script.cachedDataRejected) {
    process.once('exit', (code) => code === 0 && ifPossible(() => save(script, cacheFile)))
  }
  return script
}

function save(script: vm.Script, cacheFile: string): void {
  const draft = `${cacheFile}.${process.pid}`
  try {
    fs.writeFileSync(draft, script.createCachedData())
    fs.renameSync(draft, cacheFile)
  } finally {
    fs.rmSync(draft, { force: true })
  }
}

/** The cache may be missing and its folder read-only, and the script runs all the same. */
function ifPossible<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}
