// Each bundler's aliases and definitions, for loading a code-first module as the app is loaded.
import type { ModuleAlias, ModuleSettings } from '@x-cli/compiler/building'
import { isRecord, mapValues } from '@x-cli/util'
import type { BuildOptions } from 'esbuild'
import type { InputOptions } from 'rolldown'
import type { ResolvedConfig } from 'vite'
import type { Compiler } from 'webpack'

const ASSETS = ['.svg', '.png', '.jpg', '.jpeg', '.gif', '.webp', '.avif', '.ico', '.woff', '.woff2']

type AliasTargets = string | false | (string | false)[]

export const serverEnvironment = ({
  environments,
}: ResolvedConfig): ResolvedConfig['environments'][string] | undefined =>
  Object.values(environments ?? {}).findLast(({ consumer }) => consumer === 'server')

/** As a server's build sees them. */
export function viteSettings(config: ResolvedConfig): ModuleSettings {
  const { root, resolve, define, env } = config
  const values = { 'import.meta.env': { ...env, SSR: true }, ...define, ...serverEnvironment(config)?.define }
  return {
    root,
    loaders: Object.fromEntries(ASSETS.map((extension) => [extension, 'file'])),
    aliases: resolve.alias.map(({ find, replacement }) => ({ find, replacements: [replacement] })),
    define: mapValues(values, (value) => (typeof value === 'string' ? value : String(JSON.stringify(value)))),
  }
}

export const rolldownSettings = ({ resolve, transform }: InputOptions): ModuleSettings => ({
  aliases: aliasesOf(resolve?.alias),
  define: transform?.define,
})

export const esbuildSettings = ({ alias, define, loader, absWorkingDir }: BuildOptions): ModuleSettings => ({
  // esbuild resolves a replacement from its working folder, not from the importer.
  aliases: aliasesOf(
    mapValues(alias ?? {}, (target) => target.replace(/^(?=\.\.?\/)/, `${absWorkingDir ?? process.cwd()}/`)),
  ),
  define,
  loaders: loader,
})

export function webpackSettings({ options, webpack }: Compiler): ModuleSettings {
  const { alias = {} } = options.resolve
  const byName = Array.isArray(alias)
    ? Object.fromEntries(alias.map((entry) => [entry.onlyModule ? `${entry.name}$` : entry.name, entry.alias]))
    : alias
  const definitions = options.plugins.flatMap((plugin) =>
    // Rspack's plugin keeps the arguments of its constructor.
    plugin instanceof webpack.DefinePlugin ? [plugin.definitions ?? Reflect.get(plugin, '_args')[0]] : [],
  )
  // A `runtimeValue` is worked out for each of webpack's own modules.
  const fixed = definitions.flatMap(Object.entries).filter(([, value]) => !value?.fn)
  return { aliases: aliasesOf(byName || {}), define: mapValues(Object.fromEntries(fixed), codeOf) }
}

/** In webpack's notation, where `name$` matches the whole specifier only, and `false` stands for an empty module. */
function aliasesOf(aliases: Record<string, AliasTargets> = {}): ModuleAlias[] {
  return Object.entries(aliases).map(([name, targets]) => ({
    find: name.endsWith('$') ? new RegExp(`^${name.slice(0, -1).replace(/\W/g, '\\$&')}$`) : name,
    replacements: [targets].flat().filter((target) => target !== false),
  }))
}

/** To DefinePlugin, a string is code at any depth. */
function codeOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(codeOf)}]`
  if (!isRecord(value) || value instanceof RegExp) return String(value)
  return `{${Object.entries(value).map(([key, field]) => `${JSON.stringify(key)}:${codeOf(field)}`)}}`
}
