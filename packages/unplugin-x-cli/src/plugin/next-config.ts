// Next.js. Turbopack runs no plugins, so the build and the watcher start when the config is read.
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { type ModuleSettings, type Options, type SkillState, type State, writeOutput } from '@x-cli/compiler/building'
import { isRecord, mapValues, messageOf } from '@x-cli/util'
import type { Configuration } from 'webpack'
import { allModules } from './client-module.js'
import { Host } from './host.js'

/** The part of Next's config that is read or changed here. */
export interface NextConfig {
  distDir?: string
  env?: Record<string, string | undefined>
  compiler?: { define?: object; defineServer?: object }
  turbopack?: { resolveAlias?: Record<string, unknown> }
  webpack?: ((config: Configuration, context: unknown) => Configuration) | null
}

const [DEV_PHASE, BUILD_PHASE] = ['phase-development-server', 'phase-production-build']
/** Next erases its own folder after it has read the config, and takes node_modules never to change. */
const OWN_FOLDER = '.x-cli'
const MODULES_FOLDER = `${OWN_FOLDER}/modules`
/** Next reads the config again in its workers, which inherit this and so leave the work to their parent. */
const STARTED_VARIABLE = '__X_CLI_NEXT_STARTED'

const IGNORED_HOOK =
  '[x-cli] This build uses Turbopack, which would ignore the `webpack` hook in your Next config. ' +
  'Pass --webpack to use the hook, or add `turbopack: {}` to do without it.'

const runs = new Map<string, Promise<void>>()

export async function startOnce(phase: string, root: string, config: NextConfig, options: Options): Promise<void> {
  if (phase !== DEV_PHASE && phase !== BUILD_PHASE) return
  // Next has this check too, but the `turbopack` key that is added here would silence it.
  if (process.env.TURBOPACK === 'auto' && config.webpack && !config.turbopack) throw new Error(IGNORED_HOOK)
  const key = JSON.stringify([phase, root])
  if (process.env[STARTED_VARIABLE] !== key && !runs.has(key)) {
    process.env[STARTED_VARIABLE] = key
    runs.set(key, start(phase === DEV_PHASE, root, config, options))
  }
  await runs.get(key)
}

async function start(isDev: boolean, root: string, config: NextConfig, options: Options): Promise<void> {
  const host = new Host(options)
  const isDistTaken = path.resolve(root, config.distDir ?? '.next') === path.join(root, 'dist')
  host.root = root
  host.outDir = path.join(root, isDistTaken ? OWN_FOLDER : 'dist', 'skills')
  host.moduleSettings = nextSettings(config, root)
  async function deliver(state: State): Promise<void> {
    if (state.ok) await writeModules(state.skills, root)
    host.report(state)
  }
  if (isDev) {
    // Next's server decides how long the process lives.
    let delivered = Promise.resolve()
    const deliverInTurn = (state: State): void => {
      delivered = delivered.then(() => deliver(state)).catch((error) => host.log.error(messageOf(error)))
    }
    host.watch(deliverInTurn, { persistent: false })
    await host.session.catchUp()
    return delivered
  }
  const state = await host.session.update()
  await host.close()
  if (!state.ok) throw host.failure(state.problems)
  await deliver(state)
}

/** Turbopack has no virtual modules, so each is a file, which Next also watches. */
async function writeModules(skills: SkillState[], root: string): Promise<void> {
  const files = [{ path: '.gitignore', content: '*\n' }]
  for (const skill of skills) {
    for (const [target, content] of await allModules(skill)) files.push({ path: `${target}.mjs`, content })
  }
  writeOutput(path.join(root, MODULES_FOLDER), files)
}

export function withModuleAliases(config: NextConfig, root: string): NextConfig {
  const { webpack, turbopack } = config
  return {
    ...config,
    turbopack: { ...turbopack, resolveAlias: { ...turbopack?.resolveAlias, '#x-cli/*': `./${MODULES_FOLDER}/*.mjs` } },
    webpack(given, context) {
      given.resolve = {
        ...given.resolve,
        alias: { ...given.resolve?.alias, '#x-cli': path.join(root, MODULES_FOLDER) },
      }
      return webpack ? webpack(given, context) : given
    },
  }
}

function nextSettings({ env = {}, compiler, turbopack }: NextConfig, root: string): ModuleSettings {
  const variables = Object.entries(env).map(([name, value]) => [`process.env.${name}`, value])
  const values = { ...Object.fromEntries(variables), ...compiler?.define, ...compiler?.defineServer }
  // A record holds targets by condition, such as `browser`.
  const aliases = Object.entries(turbopack?.resolveAlias ?? {}).filter(([, targets]) => !isRecord(targets))
  const bare = (pattern: string): string => pattern.replace(/\/\*$/, '')
  return {
    aliases: [
      { find: 'server-only', replacements: [] },
      ...aliases.map(([pattern, targets]) => ({
        find: bare(pattern),
        replacements: ([targets].flat() as string[])
          .map(bare)
          .map((to) => (to.startsWith('.') ? path.join(root, to) : to)),
      })),
    ],
    define: mapValues(values, (value) => String(JSON.stringify(value))),
  }
}

/** `next build apps/web` keeps its working folder and tells the config nothing, so look for the config among the callers. */
export function projectFolder(): string {
  const frame = /^\s*at (?:.*? \(|async )?(.+[\\/]next\.config\.[\w.]+)(?:\?.*)?:\d+:\d+\)?$/m
  const file = frame.exec(new Error().stack ?? '')?.[1]
  if (!file) return process.cwd()
  return path.dirname(file.startsWith('file:') ? fileURLToPath(file) : file)
}
