// What makes a project's own build make the skills.
import path from 'node:path'
import { withPlugin, withWrapper } from './bundler-config.js'
import { nestBuildEdits } from './frameworks/nest.js'
import { type Edit, newFile } from './plan.js'
import type { Bundler, Manifest } from './project.js'
import { openUserFile } from './user-file.js'

export function buildEdits(root: string, manifest: Manifest, { name, configFile }: Bundler): Edit[] {
  if (name === 'nest') return nestBuildEdits(root, manifest)
  const entry = `unplugin-x-cli/${name === 'tsup' ? 'esbuild' : name}`
  const list = name === 'tsup' ? 'esbuildPlugins' : 'plugins'
  const isNext = name === 'next'
  const wrapping = (config: string): string =>
    `import { withXCli } from '${entry}'\n\nexport default withXCli(${config})\n`
  if (isNext && !configFile) return [newFile(root, 'next.config.mjs', wrapping('{}'))]
  const file = configFile === undefined ? undefined : openUserFile(path.join(root, configFile))
  if (file?.text.includes(entry)) return []
  const edited = file && (isNext ? withWrapper(file.text, entry) : withPlugin(file.text, entry, list))
  return [
    {
      place: configFile ?? `where you call ${name}`,
      lines: isNext ? wrapping('nextConfig') : `import xCli from '${entry}'\n\n${list}: [xCli()]\n`,
      write: edited ? () => file.save(edited) : undefined,
    },
  ]
}
