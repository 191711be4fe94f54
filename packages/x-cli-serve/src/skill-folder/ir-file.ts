import { isUtf8 } from 'node:buffer'
import fs from 'node:fs'
import path from 'node:path'
import { IR_PATH, type Ir, parseLazily } from '@x-cli/ir'
import { damagedIr, faultInEndpoints, irFrom } from '@x-cli/runtime'
import { decodeTextFile, InputError, ifPossible, isRecord, messageOf } from '@x-cli/util'

/** Reads the IR of a skill folder, which this product or the Rust x-cli wrote. `lazily` is for a process that uses little of it. */
export async function readIr(dir: string, lazily = false): Promise<Ir> {
  const file = path.join(dir, IR_PATH)
  if (!fs.existsSync(file)) throw new InputError(notASkill(dir))
  return (lazily && readLazily(file)) || readIrFile(file)
}

/** Undefined for whatever is unusual, which the full reading then takes or explains. */
function readLazily(file: string): Ir | undefined {
  const bytes = ifPossible(() => fs.readFileSync(file))
  if (!bytes || !isUtf8(bytes)) return undefined
  // Decoding is slow too, so until a line is parsed each of its characters stands for one byte.
  const data = parseLazily(bytes.toString('latin1').split('\n'), (line) => {
    try {
      return JSON.parse(Buffer.from(line, 'latin1').toString())
    } catch (error) {
      throw damagedIr(file, messageOf(error))
    }
  })
  // To check the endpoints would be to parse them.
  const rest = data && ifPossible(() => irFrom({ ...data, endpoints: {} }, file))
  return rest && { ...rest, endpoints: data.endpoints as Ir['endpoints'] }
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
