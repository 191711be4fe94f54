import fs from 'node:fs'
import { InputError } from '@x-cli/util'
import { type Command, Option } from 'commander'
import { runtimeFile } from '../package-file.js'
import { findOutDir } from '../setup/out-dir.js'
import { type FoundSkill, findSkills, readSkillFolders } from '../setup/skill-folders.js'
import { addInstallFlags, type InstallFlags, installSkills } from './install-skills.js'

const EXAMPLES = `
Examples:
  x install --agent claude --base-url http://localhost:3000
  x install petstore.zip --agent claude-desktop
  x install ./petstore --agent codex --agent cursor --user --dry-run
  x install --agent vscode --url https://mcp.example.com/mcp --token-env SHOP_TOKEN`

export function defineInstallCommand(program: Command): void {
  const command = program
    .command('install')
    .description('put a skill and its MCP entry where an agent looks')
    .argument('[skill]', "a skill's folder, .zip or .mcpb, or a build's output (default: this project's)")
    .addOption(new Option('-s, --skill <dir>', 'the same as the argument').hideHelp())
  addInstallFlags(command).addHelpText('after', EXAMPLES).action(install)
}

async function install(source: string | undefined, flags: InstallFlags & { skill?: string }): Promise<void> {
  installSkills(await readSkills(source ?? flags.skill ?? (await findOutDir())), flags, runtimeFile)
}

async function readSkills(source: string): Promise<FoundSkill[]> {
  const stats = fs.statSync(source, { throwIfNoEntry: false })
  if (stats?.isFile()) return [await (await import('../setup/archive.js')).readArchive(source)]
  if (!stats && /\.(zip|mcpb)$/i.test(source)) throw new InputError(`There is no file ${source}.`)
  return Promise.all(findSkills(source).map(readSkillFolders))
}
