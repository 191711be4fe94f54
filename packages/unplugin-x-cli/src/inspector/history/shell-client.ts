// The command that starts the shell client on the skill that the inspector shows.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { commonFiles, type SkillState } from '@x-cli/compiler'
import { IR_PATH, type Ir } from '@x-cli/ir'
import { ifPossible } from '@x-cli/util'
import { packageFile } from '../../package-file.js'

const CLIENT_PATH = 'scripts/api.mjs'

const folders = new WeakMap<Ir, string>()
let scratch: string | undefined

/** Undefined where the skill is in no folder and cannot be written to one. */
export function findShellClient(skill: SkillState, root: string): string[] | undefined {
  const known = folders.get(skill.ir)
  const folder = known && fs.existsSync(known) ? known : (findBuilt(skill) ?? ifPossible(() => writeScratch(skill.ir)))
  if (!folder) return undefined
  folders.set(skill.ir, folder)
  const shorten = (file: string): string =>
    (file.startsWith(root + path.sep) ? path.relative(root, file) : file).replaceAll(path.sep, '/')
  const client = path.join(folder, CLIENT_PATH)
  if (fs.existsSync(client)) return ['node', shorten(client)]
  return ['node', shorten(fileURLToPath(packageFile('bin/x.cjs'))), 'api', '--skill', shorten(folder)]
}

/** `x inspect` builds in memory, so a folder may be missing, or hold a build with other options. */
function findBuilt({ ir, folders: built }: SkillState): string | undefined {
  const current = commonFiles(ir).find((file) => file.path === IR_PATH)?.content ?? ''
  return [built.anthropic, built.mcp, ...Object.values(built)].find(
    (folder) => folder && ifPossible(() => fs.readFileSync(path.join(folder, IR_PATH)).equals(Buffer.from(current))),
  )
}

/** It is not removed at exit, since a copy may be run after the inspector has stopped. */
function writeScratch(ir: Ir): string {
  scratch ??= fs.mkdtempSync(path.join(os.tmpdir(), 'x-cli-inspect-'))
  const folder = path.join(scratch, ir.name)
  fs.rmSync(folder, { recursive: true, force: true })
  for (const file of commonFiles(ir)) {
    const target = path.join(folder, file.path)
    fs.mkdirSync(path.dirname(target), { recursive: true, mode: 0o700 })
    fs.writeFileSync(target, file.content)
  }
  return folder
}
