import fs from 'node:fs'
import { SourceMap, type SourceOrigin } from 'node:module'
import path from 'node:path'
import { Worker } from 'node:worker_threads'
import { shortHash } from '@x-cli/ir'
import { messageOf } from '@x-cli/util'
import { SourceError, type Where } from '../problems/problem.js'
import { importUrl } from './import-url.js'
import { MODULE_TIMEOUT_MS } from './limits.js'
import type { ModuleSettings } from './module-settings.js'
import { percentDecoded } from './pointer.js'
import { missingFile } from './read.js'

const SCRIPT_NAME = 'x-cli-module'

/** Runs in the worker. The default export may be a promise or a function, and CommonJS may wrap it once more. */
const RUNNER = `
import('node:worker_threads').then(async ({ parentPort, workerData }) => {
  // Standard output is for data, and this thread's writes would be lost when it is ended.
  const { writeSync } = await import('node:fs')
  process.stdout.write = process.stderr.write = (text) => writeSync(2, text) >= 0
  let exported = await (await import('data:text/javascript,' + encodeURIComponent(workerData.code))).default
  if (exported?.__esModule) exported = await exported.default
  if (typeof exported === 'function') exported = await exported()
  if (!workerData.call) return parentPort.postMessage(JSON.stringify(exported))
  const { keys, method, args } = workerData.call
  const owner = keys.reduce((value, key) => value[key], exported)
  if (typeof owner[method] !== 'function') throw new TypeError('it has no function "' + method + '".')
  parentPort.postMessage(await owner[method](...args))
})`

/** Runs the module again, and calls a method of the object at these keys of its export. Throws a SourceError. */
export type CallMethod = (keys: (string | number)[], method: string, args: unknown[]) => Promise<unknown>

/**
 * The default export of a TypeScript or JavaScript module as JSON data, or the result if it is a function.
 * Each file read is added to `files`, also if it fails. Throws a SourceError.
 */
export async function loadModule(
  file: string,
  files: Set<string>,
  settings: ModuleSettings = {},
  timeoutMs = MODULE_TIMEOUT_MS,
): Promise<{ value: unknown; code: string; callMethod: CallMethod; warnings: string[] }> {
  files.add(file)
  if (!fs.existsSync(file)) throw missingFile(file)
  const { bundleModule } = await import('./module-bundle.js')
  const { code, map, warnings } = await bundleModule(file, files, settings)
  const name = path.basename(file)
  const json = await evaluate(code, timeoutMs).catch((error) => {
    throw new SourceError('module-failed', `${name} failed: ${messageOf(error)}`, thrownAt(error, file, map))
  })
  if (json === undefined)
    throw new SourceError('module-failed', `${name} has no default export, or it gives nothing.`, { file, pointer: [] })
  const callMethod: CallMethod = (keys, method, args) =>
    evaluate(code, timeoutMs, { keys, method, args }).catch((error) => {
      throw new SourceError('module-failed', messageOf(error), thrownAt(error, file, map))
    })
  return { value: JSON.parse(json), code, callMethod, warnings }
}

interface ImportedModule {
  file: string
  exported: unknown
  /** The line of the module that threw, if the error comes from it. */
  locate(error: unknown): Where | undefined
}

/** Imports a module as it is now on disk, into this thread. Each file read is added to `files`. Throws a SourceError. */
export async function importModule(file: string, files: Set<string>): Promise<ImportedModule> {
  const { bundleModule } = await import('./module-bundle.js')
  const { code, map } = await bundleModule(file, files, {})
  const script = `${SCRIPT_NAME}-${shortHash(file)}`
  const locate = (error: unknown): Where | undefined =>
    (error as Error | null)?.stack?.includes(script) ? thrownAt(error, file, map, script) : undefined
  try {
    const module = await importUrl(`data:text/javascript,${encodeURIComponent(`${code}\n//# sourceURL=${script}`)}`)
    return { file, exported: module.default?.default ?? module.default ?? module, locate }
  } catch (error) {
    const message = `${path.basename(file)} failed: ${messageOf(error)}`
    throw new SourceError('module-failed', message, thrownAt(error, file, map, script))
  }
}

/** In a worker, which is then ended: Node never frees a module, and an app may leave servers and timers running. */
async function evaluate<Result = string | undefined>(code: string, timeoutMs: number, call?: object): Promise<Result> {
  const worker = new Worker(RUNNER, {
    eval: true,
    execArgv: [],
    workerData: { code: `${code}\n//# sourceURL=${SCRIPT_NAME}`, call },
  })
  let timer: NodeJS.Timeout | undefined
  try {
    return await new Promise((resolve, reject) => {
      timer = setTimeout(() => reject(new Error(`it gave nothing within ${timeoutMs / 1000} s.`)), timeoutMs)
      worker.on('message', resolve).on('error', reject)
      worker.on('exit', () => reject(new Error('it ended before it gave its export.')))
    })
  } finally {
    clearTimeout(timer)
    await worker.terminate()
  }
}

function thrownAt(error: unknown, file: string, map: string, script = SCRIPT_NAME): Where {
  const [, line, column] = new RegExp(`${script}:(\\d+):(\\d+)`).exec((error as Error | null)?.stack ?? '') ?? []
  const origin = line ? new SourceMap(JSON.parse(map)).findOrigin(Number(line), Number(column)) : {}
  if (!('fileName' in origin)) return { file, pointer: [] }
  const { fileName, lineNumber, columnNumber } = origin as SourceOrigin
  const position = { line: lineNumber, column: columnNumber }
  return { file: path.resolve(path.dirname(file), percentDecoded(fileName)), pointer: [], position }
}
