// The form of `ir.json` for very large APIs, in which each distinct value is stored once.
import { isRecord, setOwn } from '@x-cli/util'
import { mapEndpoints } from './map-endpoints.js'
import type { Endpoint, Ir } from './model.js'
import { perPart } from './per-part.js'
import type { Schema } from './schema.js'
import { toolsOf } from './tools.js'
import { IR_VERSION } from './version.js'

/** Up to here a skill keeps the plain form, which other programs read too. */
const MAX_PLAIN_TOOLS = 4000
const LIST = -1

/**
 * A value is a scalar, a list `[-1, ...items]` or an object `[keys, ...fields]`. Items, keys and fields are positions
 * of earlier values, and the last value is the IR.
 */
export interface PackedIr {
  ir_version: typeof IR_VERSION
  values: unknown[]
}

const withoutSignature = (endpoint: Endpoint): object => ({ ...endpoint, input: undefined, output: undefined })

const stringifyEndpoint = perPart((_ir, endpoint: Endpoint) => JSON.stringify(withoutSignature(endpoint)))
const stringifySchema = perPart((_ir, schema: Schema) => JSON.stringify(schema))

/** The text of `ir.json`, in parts, so that a rebuild serialises only the endpoints and schemas that changed. */
export function stringifyIr(ir: Ir): string[] {
  if (toolsOf(ir).length > MAX_PLAIN_TOOLS) return [JSON.stringify(packIr(mapEndpoints(ir, withoutSignature)))]
  // This puts `workflow_only` last.
  return stringifyRecord(
    mapEndpoints(ir, (endpoint: Endpoint) => endpoint),
    (value, key) => {
      if (key === 'schemas') return stringifyRecord(ir.schemas, (schema) => [stringifySchema(ir, schema)])
      if (key !== 'endpoints' && key !== 'workflow_only') return [JSON.stringify(value)]
      return stringifyRecord(ir[key] ?? {}, (endpoint) => [stringifyEndpoint(ir, endpoint)])
    },
  )
}

function stringifyRecord<Value>(
  record: Record<string, Value>,
  stringify: (value: Value, key: string) => string[],
): string[] {
  const members = Object.entries(record)
    .filter(([, value]) => value !== undefined)
    .flatMap(([key, value], at) => [`${at > 0 ? ',' : ''}${JSON.stringify(key)}:`, ...stringify(value, key)])
  return ['{', ...members, '}']
}

interface KeyList {
  position?: number
  longer: Map<string, KeyList>
}

function withKey({ longer }: KeyList, key: string): KeyList {
  const known = longer.get(key)
  if (known) return known
  const list = { longer: new Map() }
  longer.set(key, list)
  return list
}

export function packIr(ir: object): PackedIr {
  const values: unknown[] = []
  const scalars = new Map<unknown, number>()
  const containers = new Map<unknown, number>()
  const positionOf = (known: Map<unknown, number>, key: unknown, value: unknown): number => {
    let position = known.get(key)
    if (position === undefined) {
      position = values.push(value) - 1
      known.set(key, position)
    }
    return position
  }
  const add = (value: unknown): number => {
    if (!Array.isArray(value) && !isRecord(value)) return positionOf(scalars, value, value)
    const row = Array.isArray(value) ? [LIST, ...value.map(add)] : rowOf(value)
    return positionOf(containers, row.join(), row)
  }
  // Records have few different lists of keys, and a walk down this tree is quicker than adding one again.
  const keyLists: KeyList = { longer: new Map() }
  const rowOf = (record: Record<string, unknown>): number[] => {
    const keys = Object.keys(record).filter((key) => record[key] !== undefined)
    const list = keys.reduce(withKey, keyLists)
    list.position ??= add(keys)
    const row = [list.position]
    for (const key of keys) row.push(add(record[key]))
    return row
  }
  add(ir)
  return { ir_version: IR_VERSION, values }
}

/** Equal parts of the result are one object. Undefined if the values are damaged. */
export function unpackIr(values: unknown[]): unknown {
  const made: unknown[] = []
  for (const value of values) {
    const unpacked = Array.isArray(value) ? containerOf(value, made) : value
    if (unpacked === undefined) return undefined
    made.push(unpacked)
  }
  return made.at(-1)
}

/** Plain loops, since a server waits for this before it is ready. */
function containerOf(row: number[], made: unknown[]): unknown {
  for (let at = 1; at < row.length; at++)
    if (!Number.isInteger(row[at]) || made[row[at] as number] === undefined) return undefined
  if (row[0] === LIST) {
    const list = new Array(row.length - 1)
    for (let at = 1; at < row.length; at++) list[at - 1] = made[row[at] as number]
    return list
  }
  const keys = made[row[0] ?? LIST]
  if (!Array.isArray(keys) || keys.length !== row.length - 1) return undefined
  const record: Record<string, unknown> = {}
  for (let at = 1; at < row.length; at++) setOwn(record, String(keys[at - 1]), made[row[at] as number])
  return record
}
