import { findConfigFile } from '@x-cli/compiler'
import type { Command } from 'commander'
import { buildEdits } from '../setup/build-edits.js'
import { configEdits } from '../setup/config-edit.js'
import { type Edit, jsonIn, textIn } from '../setup/plan.js'
import { type Bundler, findBundler, type Manifest } from '../setup/project.js'
import { say } from './report.js'

const BUILD_COMMANDS: Record<Bundler['name'], string> = {
  nest: 'nest build && x emit',
  next: 'next build',
  tsup: 'tsup',
  vite: 'vite build',
  rspack: 'rspack build',
  webpack: 'webpack',
  rolldown: 'rolldown -c',
  rollup: 'rollup -c',
  esbuild: 'your build script',
}

export function defineInitCommand(program: Command): void {
  program
    .command('init')
    .description("find the project's framework, bundler and document, and show the lines to add")
    .argument('[openapi]', 'the document, where it cannot be found or there are several')
    .option('--write', 'make the changes')
    .action(init)
}

async function init(openapi: string | undefined, flags: { write?: boolean }): Promise<void> {
  const root = process.cwd()
  const manifest = jsonIn<Manifest>(root, 'package.json')
  const bundler = findBundler(root, manifest)
  const edits: Edit[] = []
  const tasks: string[] = []
  if (!findConfigFile({}, root) && !hasInlineOptions(root, bundler)) {
    const config = await configEdits({ root, manifest, bundler }, openapi)
    if (config.others.length > 0) say(`Using ${config.openapi}. Also found: ${config.others.slice(0, 5).join(', ')}`)
    edits.push(...config.edits)
    tasks.push(...config.tasks)
  }
  if (bundler) edits.push(...buildEdits(root, manifest, bundler))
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
  if (tasks.length > 0) say(['Left for you to do:', ...tasks.map((task, at) => `${at + 1}. ${task}`)].join('\n'))
  // Vite without a config is mostly there for Vitest, and has nothing to build.
  const builds = bundler && (bundler.name !== 'vite' || bundler.configFile)
  say(`Next: ${builds ? BUILD_COMMANDS[bundler.name] : 'x emit'}, then x install --agent claude`)
}

function hasInlineOptions(root: string, bundler: Bundler | undefined): boolean {
  const text = bundler?.configFile ? textIn(root, bundler.configFile) : ''
  return text.includes('unplugin-x-cli/') && /\b(openapi|graphql|mcp|apis|cliTools|skills)\s*[:,}]/.test(text)
}
