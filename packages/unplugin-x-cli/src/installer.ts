// A skill's scripts/install.mjs, which installs that skill with nothing but Node.
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { namesBelow, runProgram } from '@x-cli/serve'
import { Command } from 'commander'
import { addInstallFlags, type InstallFlags, installSkills } from './commands/install-skills.js'
import { readSkillFolders } from './setup/skill-folders.js'

const dir = fileURLToPath(new URL('..', import.meta.url))

async function install(flags: InstallFlags): Promise<void> {
  const auth = path.join(dir, 'auth.yaml')
  const skill = { ...(await readSkillFolders([dir])), folders: [], authFile: fs.existsSync(auth) ? auth : undefined }
  // The skill's own folder is no project.
  const user = flags.user || namesBelow(dir, process.cwd()) !== undefined
  installSkills([skill], { ...flags, user }, (name) => fs.readFileSync(path.join(dir, 'scripts', name)))
}

const program = new Command('install.mjs').description('Put this skill and its MCP entry where an agent looks.')
await runProgram(addInstallFlags(program).action(install))
