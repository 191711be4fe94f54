import fs from 'node:fs'
import path from 'node:path'
import { findConfigFile } from '@x-cli/compiler'
import { InputError } from '@x-cli/util'
import type { Command } from 'commander'
import { withPlugin } from '../setup/bundler-config.js'
import { type Bundler, findBundler, findSources, type Sources } from '../setup/project.js'
import { openUserFile } from '../setup/user-file.js'
import { say } from './report.js'

const CONFIG_FILE = 'x-cli.config.ts'
const BUILD_COMMANDS: Record<Bundler['name'], string> = {
  vite: 'vite build',
  rspack: 'rspack build',
  webpack: 'webpack',
  rolldown: 'rolldown -c',
  rollup: 'rollup -c',
  esbuild: 'your build script',
}

/** One thing to change. Without `write`, the user must make it. */
interface Edit {
  place: string
  lines: string
  write?: () => void
}

export function defineInitCommand(program: Command): void {
  program
    .command('init')
    .description("find the project's bundler and document, and show the lines to add")
    .argument('[openapi]', 'the document, where it cannot be found or there are several')
    .option('--write', 'make the changes')
    .action(init)
}

async function init(openapi: string | undefined, flags: { write?: boolean }): Promise<void> {
  const root = process.cwd()
  const bundler = findBundler(root)
  const hasOptions = findConfigFile({}, root) || hasInlineOptions(root, bundler)
  const edits = [...(hasOptions ? [] : await configEdit(root, openapi)), ...(bundler ? bundlerEdit(root, bundler) : [])]
  for (const { place, lines, write } of edits) {
    if (flags.write && write) {
      write()
      say(`Wrote ${place}`)
    } else process.stdout.write(`// ${place}\n${lines}\n`)
  }
  if (edits.length === 0) say('The project is set up already.')
  else if (!flags.write) say('Add the lines above, or run: x init --write')
  else if (edits.some(({ write }) => !write))
    say('Add the lines above yourself: there is no plain list of plugins to put them in.')
  say(`Next: ${bundler ? BUILD_COMMANDS[bundler.name] : 'x emit'}, then x install --agent claude`)
}

function hasInlineOptions(root: string, bundler: Bundler | undefined): boolean {
  const text = bundler?.configFile ? openUserFile(path.join(root, bundler.configFile)).text : ''
  return text.includes('unplugin-x-cli/') && /\b(openapi|cliTools|skills)\s*[:,}]/.test(text)
}

async function configEdit(root: string, openapi: string | undefined): Promise<Edit[]> {
  const found = await findSources(root)
  const documents = openapi ? [openapi] : found.openapi
  if (documents.length === 0 && found.cliTools.length === 0) {
    throw new InputError('No OpenAPI document was found here. Name its file, URL or module: x init <openapi>')
  }
  if (documents.length > 1) say(`Using ${documents[0]}. Also found: ${documents.slice(1, 6).join(', ')}`)
  const lines = configText({ ...found, openapi: documents.slice(0, 1) })
  return [
    { place: CONFIG_FILE, lines, write: () => fs.writeFileSync(path.join(root, CONFIG_FILE), lines, { flag: 'wx' }) },
  ]
}

function configText(sources: Sources): string {
  const quoted = (file: string): string => `'${file.replace(/['\\]/g, '\\$&')}'`
  const options = Object.entries(sources).flatMap(([option, files]) => {
    const list = files.map(quoted).join(', ')
    return files.length === 0 ? [] : `  ${option}: ${files.length > 1 ? `[${list}]` : list},\n`
  })
  return `import type { Config } from 'unplugin-x-cli/config'\n\nexport default {\n${options.join('')}} satisfies Config\n`
}

function bundlerEdit(root: string, { name, configFile }: Bundler): Edit[] {
  const entry = `unplugin-x-cli/${name}`
  const file = configFile === undefined ? undefined : openUserFile(path.join(root, configFile))
  if (file?.text.includes(entry)) return []
  const edited = file && withPlugin(file.text, entry)
  return [
    {
      place: configFile ?? `where you call ${name}`,
      lines: `import xCli from '${entry}'\n\nplugins: [xCli()]\n`,
      write: edited ? () => file.save(edited) : undefined,
    },
  ]
}
