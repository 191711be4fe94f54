import fs from 'node:fs'
import path from 'node:path'
import { type Fault, isRecord, mapValues } from '@x-cli/util'
import type { CallMethod } from '../load/module.js'
import { type Problem, reportFailure } from '../problems/problem.js'
import { createReporter } from '../report/reporter.js'
import type { Config, Options } from './types.js'
import { configFaults } from './validate.js'

const CONFIG_NAMES = ['ts', 'mts', 'js', 'mjs'].map((extension) => `x-cli.config.${extension}`)
const PATH_OPTIONS = new Set([
  'openapi',
  'workflows',
  'cliTools',
  'overlays',
  'redocly',
  'instructions',
  'watch',
  'client',
  'outDir',
  'pack',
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
  const files = candidatesOf(options, root)
  const file = findConfigFile(options, root)
  if (!file) {
    const problems = options.config ? [invalid(`The config file ${options.config} does not exist.`)] : []
    return { config: undefined, problems, files }
  }
  const read = new Set(files)
  const { loadModule } = await import('../load/module.js')
  try {
    const loaded = await loadModule(file, read)
    const value = withEmitters(loaded.value, loaded.callMethod)
    const problems = configFaults(value).map((fault) => locate(fault, file))
    const prefix = path.relative(root, path.dirname(file)).replaceAll(path.sep, '/')
    const config = problems.length > 0 ? undefined : rebase(value as Config, prefix)
    return { config, problems, files: [...read] }
  } catch (error) {
    const reporter = createReporter()
    reportFailure(error, reporter)
    return { config: undefined, problems: reporter.problems(), files: [...read] }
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

const invalid = (message: string): Problem => ({ severity: 'error', code: 'invalid-config', message })

/** The config is code, so the place is a guess: where its keys are spelt, one after the other. */
function locate({ keys, message }: Fault, file: string): Problem {
  const source = fs.readFileSync(file, 'utf8')
  let offset = Math.max(0, source.indexOf('export default'))
  for (const key of keys.filter((candidate) => typeof candidate === 'string')) {
    const places = [source.indexOf(`${key}:`, offset), source.indexOf(key, offset), source.indexOf(key), offset]
    offset = places.find((place) => place >= 0) ?? offset
  }
  const before = source.slice(0, offset).split('\n')
  const excerpt = source.split(/\r?\n/)[before.length - 1]
  return { ...invalid(message), file, line: before.length, column: (before.at(-1)?.length ?? 0) + 1, excerpt }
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
    if (key === 'devServer' && isRecord(value)) return rebase(value, prefix)
    return prefix !== '' && PATH_OPTIONS.has(key) ? movePath(value) : value
  })
}
