import path from 'node:path'
import { DEFAULT_PROJECT_PLUGIN_PATHS, type Plugin, resolvePlugins } from '@redocly/openapi-core'
import { importModule } from '../load/module.js'
import type { Where } from '../problems/problem.js'

interface ImportedPlugins {
  create(): Promise<Plugin[]>
  /** The line of a plugin that threw. */
  locate(error: unknown): Where | undefined
}

/** Imports plugins as they are now on disk, and adds what they import to `watched`. Throws a SourceError. */
export async function importPlugins(
  files: string[],
  configFile: string,
  watched: Set<string>,
): Promise<ImportedPlugins> {
  const contentDir = path.dirname(configFile)
  // Redocly imports a theme's plugin by itself.
  const themes = DEFAULT_PROJECT_PLUGIN_PATHS.map((file) => path.resolve(contentDir, file))
  const modules: Awaited<ReturnType<typeof importModule>>[] = []
  for (const file of files) if (!themes.includes(file)) modules.push(await importModule(file, watched))

  async function createFrom({ exported, file }: (typeof modules)[number]): Promise<Plugin[]> {
    const made = typeof exported === 'function' ? await exported({ contentDir }) : exported
    return [made].flat().map((plugin) => ({ ...plugin, absolutePath: file, toString: () => file }))
  }
  return {
    // This checks each plugin, and puts its id before its names. Given a file for a folder, it adds no theme.
    create: async () => resolvePlugins((await Promise.all(modules.map(createFrom))).flat(), configFile),
    locate: (error) => modules.map((module) => module.locate(error)).find(Boolean),
  }
}
