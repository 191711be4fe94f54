import fs from 'node:fs'
import path from 'node:path'
import { type Fault, isRecord, mapValues } from '@x-cli/util'
import type { CallMethod } from '../load/module.js'
import { DOCUMENT_SOURCES } from '../options.js'
import { linesOf } from '../problems/lines.js'
import { type Problem, type Reporter, reportFailure, type Where } from '../problems/problem.js'
import { createReporter } from '../report/reporter.js'
import type { Config, Options } from './types.js'
import { configFaults } from './validate.js'

const CONFIG_NAMES = ['ts', 'mts', 'js', 'mjs'].map((extension) => `x-cli.config.${extension}`)
const PATH_OPTIONS = new Set([
  ...DOCUMENT_SOURCES,
  'workflows',
  'cliTools',
  'keywords',
  'jobs',
  'overlays',
  'redocly',
  'instructions',
  'login',
  'watch',
  'client',
  'dir',
  'outDir',
  'pack',
  'cache',
  'auth',
])

interface ConfigFile {
  config: Config | undefined
  problems: Problem[]
  /** All that was read or looked for. */
  files: string[]
}

const candidatesOf = ({ config }: Options, root: string): string[] =>
  config === false ? [] : (config ? [config] : CONFIG_NAMES).map((name) => path.resolve(root, name))

export const findConfigFile = (options: Options, root: string): string | undefined =>
  candidatesOf(options, root).find((file) => fs.existsSync(file))

export async function readConfigFile(options: Options, root: string): Promise<ConfigFile> {
  const files = new Set(candidatesOf(options, root))
  const file = findConfigFile(options, root)
  const reporter = createReporter()
  if (!file && options.config) reporter.error('invalid-config', `The config file ${options.config} does not exist.`)
  const config = file ? await loadConfig(file, files, reporter) : undefined
  const prefix = path.relative(root, path.dirname(file ?? root)).replaceAll(path.sep, '/')
  return { config: config && rebase(config, prefix), problems: reporter.problems(), files: [...files] }
}

/** Gives nothing, and reports why, if the file fails or has a mistake. */
async function loadConfig(file: string, files: Set<string>, reporter: Reporter): Promise<Config | undefined> {
  const { loadModule } = await import('../load/module.js')
  try {
    const { value, callMethod } = await loadModule(file, files)
    const config = withEmitters(value, callMethod)
    const faults = configFaults(config)
    for (const { keys, message } of faults) reporter.error('invalid-config', message, locate(keys, file))
    if (faults.length === 0) return config as Config
  } catch (error) {
    reportFailure(error, reporter)
  }
}

/** A config arrives as JSON, so each emitter's function is called where the module runs. */
function withEmitters(config: unknown, callMethod: CallMethod, keys: Fault['keys'] = []): unknown {
  const revive = (emitter: unknown, index: number): unknown =>
    isRecord(emitter)
      ? { emit: (...args: unknown[]) => callMethod([...keys, 'emitters', index], 'emit', args), ...emitter }
      : emitter
  if (!isRecord(config)) return config
  return mapValues(config, (value, key) => {
    if (key === 'emitters' && Array.isArray(value)) return value.map(revive)
    if (key !== 'skills' || !Array.isArray(value)) return value
    return value.map((skill, index) => withEmitters(skill, callMethod, [...keys, key, index]))
  })
}

/** The config is code, so the place is a guess: where its keys are spelt, one after the other. */
function locate(keys: Fault['keys'], file: string): Where {
  const source = fs.readFileSync(file, 'utf8').replace(/^\uFEFF/, '')
  let offset = Math.max(0, source.indexOf('export default'))
  for (const key of keys.filter((candidate) => typeof candidate === 'string')) {
    const places = [source.indexOf(`${key}:`, offset), source.indexOf(key, offset), source.indexOf(key), offset]
    offset = places.find((place) => place >= 0) ?? offset
  }
  return { file, pointer: [], position: linesOf(source).positionAt(offset) }
}

/** A config file's paths start at its own folder, which is `prefix` from the root. */
function rebase(options: object, prefix: string): object {
  const movePath = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(movePath)
    if (typeof value !== 'string' || path.isAbsolute(value) || URL.canParse(value)) return value
    return value.startsWith('!') ? `!${movePath(value.slice(1))}` : path.posix.join(prefix, value)
  }
  return mapValues(options as Record<string, unknown>, (value, key) => {
    if (key === 'skills' && Array.isArray(value)) return value.map((skill) => rebase(skill, prefix))
    if (key === 'apis' && isRecord(value)) return mapValues(value, (api) => rebase(api as object, prefix))
    if (key === 'mcp' && prefix !== '' && isRecord(value) && value.command)
      return { ...value, cwd: movePath(value.cwd ?? '.') }
    if ((key === 'devServer' || key === 'client') && isRecord(value)) return rebase(value, prefix)
    return prefix !== '' && PATH_OPTIONS.has(key) ? movePath(value) : value
  })
}
