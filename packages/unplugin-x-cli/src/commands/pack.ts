import path from 'node:path'
import { archiveTarget, DEFAULT_OUT_DIR, shortPath, writeOutput } from '@x-cli/compiler'
import type { Command } from 'commander'
import { buildOnce } from './build-once.js'
import { clearProgress, showProgress } from './report.js'
import { addSourceFlags, optionsOfFlags, type SourceFlags } from './source-flags.js'

export function definePackCommand(program: Command): void {
  const command = program
    .command('pack')
    .description('write a skill zip, an .mcpb bundle and a /.well-known/agent-skills/ index')
    .optionsGroup('Output:')
    .option('-o, --out <dir>', "the folder for the archives (default: as the plugin's pack option)")
  addSourceFlags(command).addHelpText('after', '\nIt prints the path of each file.').action(pack)
}

async function pack(openapi: string | undefined, flags: SourceFlags & { out?: string }): Promise<void> {
  const output = await buildOnce(optionsOfFlags(openapi, flags, { formats: ['anthropic', 'mcp'], pack: flags.out }))
  if (!output) return
  showProgress('Packing')
  const root = process.cwd()
  const { dir, files } = await archiveTarget(output, root, path.resolve(output.settings.outDir ?? DEFAULT_OUT_DIR))
  writeOutput(dir, files)
  clearProgress()
  for (const file of files) process.stdout.write(`${shortPath(path.join(dir, file.path), root)}\n`)
}
