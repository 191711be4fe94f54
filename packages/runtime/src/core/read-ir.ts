import { IR_VERSION, type Ir, unpackIr, upgradeIr } from '@x-cli/ir'
import { InputError, isRecord } from '@x-cli/util'

export const damagedIr = (name: string, why: string): InputError =>
  new InputError(`${name} is damaged: ${why}. Build the skill again.`)

/** The IR in a parsed `ir.json` of any version that this product wrote. Throws an InputError that begins with `name`. */
export function irFrom(stored: unknown, name: string): Ir {
  if (!isRecord(stored)) throw damagedIr(name, 'it is not a JSON object')
  const version = stored.ir_version
  if (typeof version === 'number' && version > IR_VERSION) {
    throw new InputError(
      `${name} is from a later x-cli: it has IR version ${version}, and this one reads up to ${IR_VERSION}. Upgrade x-cli-serve.`,
    )
  }
  const data = 'values' in stored ? Array.isArray(stored.values) && unpackIr(stored.values) : stored
  if (!isRecord(data)) throw damagedIr(name, 'its "values" do not fit together')
  const fault = faultInEndpoints(data.endpoints) ?? faultInOwnFormat(data)
  if (fault) throw damagedIr(name, fault)
  return upgradeIr(data as unknown as Ir)
}

export function faultInEndpoints(endpoints: unknown): string | undefined {
  if (!isRecord(endpoints)) return '"endpoints" is not an object'
  const isWhole = (endpoint: unknown): boolean =>
    isRecord(endpoint) &&
    ['id', 'method', 'path'].every((key) => typeof endpoint[key] === 'string') &&
    ['params', 'responses'].every((key) => isListOfRecords(endpoint[key]))
  const broken = Object.keys(endpoints).find((id) => !isWhole(endpoints[id]))
  return broken === undefined ? undefined : `the endpoint ${JSON.stringify(broken)} is incomplete`
}

function faultInOwnFormat(data: Record<string, unknown>): string | undefined {
  if (![1, 2, IR_VERSION].some((version) => version === data.ir_version))
    return `"ir_version" is ${JSON.stringify(data.ir_version)}`
  const broken =
    ['domains', 'cli_tools', 'workflows'].find((key) => !isListOfRecords(data[key])) ??
    ['schemas', 'security_schemes', 'relates'].find((key) => !isRecord(data[key])) ??
    ['name', 'title', 'version', 'tool_mode'].find((key) => typeof data[key] !== 'string')
  return broken && `"${broken}" is missing or has the wrong type`
}

const isListOfRecords = (value: unknown): boolean => Array.isArray(value) && value.every(isRecord)
