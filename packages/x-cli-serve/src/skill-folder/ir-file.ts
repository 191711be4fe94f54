import fs from 'node:fs'
import path from 'node:path'
import { IR_PATH, type Ir } from '@x-cli/ir'
import { damagedIr, faultInEndpoints, irFrom } from '@x-cli/runtime'
import { decodeTextFile, InputError, isRecord, messageOf } from '@x-cli/util'

/** Reads the IR of a skill folder, which this product or the Rust x-cli wrote. */
export async function readIr(dir: string): Promise<Ir> {
  const file = path.join(dir, IR_PATH)
  if (!fs.existsSync(file)) throw new InputError(notASkill(dir))
  return readIrFile(file)
}

export async function readIrFile(file: string): Promise<Ir> {
  let data: unknown
  try {
    data = JSON.parse(decodeTextFile(fs.readFileSync(file)))
  } catch (error) {
    throw damagedIr(file, messageOf(error))
  }
  if (!isRecord(data) || data.ir_version !== undefined) return irFrom(data, file)
  const fault = faultInEndpoints(data.endpoints)
  if (fault) throw damagedIr(file, fault)
  const { irFromRust } = await import('./rust-folder.js')
  return irFromRust(data, path.resolve(file, '../..'))
}

/** Users often name the build's whole output, where skills lie one or two folders down. */
function notASkill(dir: string): string {
  if (!fs.existsSync(dir)) return `There is no folder ${dir}. Build first, or check the skill's path.`
  const foldersIn = (parent: string): string[] =>
    fs.statSync(parent).isDirectory() ? fs.readdirSync(parent).map((name) => path.join(parent, name)) : []
  const inside = [dir, path.join(dir, 'mcp'), path.join(dir, 'skills/mcp')]
    .filter((parent) => fs.existsSync(parent))
    .flatMap(foldersIn)
    .filter((folder) => fs.existsSync(path.join(folder, IR_PATH)))
  const remedy = inside.length
    ? `Did you mean ${inside.join(' or ')}?`
    : 'Name a folder that the plugin or x emit wrote.'
  return `${dir} is not a skill folder: it has no ${IR_PATH}. ${remedy}`
}
