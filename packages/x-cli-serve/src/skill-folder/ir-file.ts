import fs from 'node:fs'
import path from 'node:path'
import { IR_PATH, IR_VERSIONS, type Ir, LATEST_IR_VERSION } from '@x-cli/ir'
import { decodeTextFile, InputError, isRecord, messageOf } from '@x-cli/util'

const REBUILD = 'Build the skill again.'

/** Reads the IR of a skill folder, which this product or the Rust x-cli wrote. */
export async function readIr(dir: string): Promise<Ir> {
  const file = path.join(dir, IR_PATH)
  if (!fs.existsSync(file)) throw new InputError(notASkill(dir))
  return readIrFile(file)
}

export async function readIrFile(file: string): Promise<Ir> {
  const damaged = (why: string): InputError => new InputError(`${file} is damaged: ${why}. ${REBUILD}`)
  let data: unknown
  try {
    data = JSON.parse(decodeTextFile(fs.readFileSync(file)))
  } catch (error) {
    throw damaged(messageOf(error))
  }
  if (!isRecord(data)) throw damaged('it is not a JSON object')
  const version = data.ir_version
  if (typeof version === 'number' && version > LATEST_IR_VERSION) {
    throw new InputError(
      `${file} is from a later x-cli: it has IR version ${version}, and this one reads up to ${LATEST_IR_VERSION}. Upgrade x-cli-serve.`,
    )
  }
  const fault = faultInEndpoints(data.endpoints) ?? (version === undefined ? undefined : faultInOwnFormat(data))
  if (fault) throw damaged(fault)
  if (version !== undefined) return data as unknown as Ir
  const { irFromRust } = await import('./rust-folder.js')
  return irFromRust(data, path.resolve(file, '../..'))
}

function faultInEndpoints(endpoints: unknown): string | undefined {
  if (!isRecord(endpoints)) return '"endpoints" is not an object'
  const isWhole = (endpoint: unknown): boolean =>
    isRecord(endpoint) &&
    ['id', 'method', 'path'].every((key) => typeof endpoint[key] === 'string') &&
    ['params', 'responses'].every((key) => isListOfRecords(endpoint[key]))
  const broken = Object.keys(endpoints).find((id) => !isWhole(endpoints[id]))
  return broken === undefined ? undefined : `the endpoint ${JSON.stringify(broken)} is incomplete`
}

function faultInOwnFormat(data: Record<string, unknown>): string | undefined {
  if (!IR_VERSIONS.some((version) => version === data.ir_version))
    return `"ir_version" is ${JSON.stringify(data.ir_version)}`
  const broken =
    ['domains', 'cli_tools', 'workflows'].find((key) => !isListOfRecords(data[key])) ??
    ['schemas', 'security_schemes', 'relates'].find((key) => !isRecord(data[key])) ??
    ['name', 'title', 'version', 'tool_mode'].find((key) => typeof data[key] !== 'string')
  return broken && `"${broken}" is missing or has the wrong type`
}

const isListOfRecords = (value: unknown): boolean => Array.isArray(value) && value.every(isRecord)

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
