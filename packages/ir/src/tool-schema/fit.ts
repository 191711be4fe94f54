import { utf8Bytes } from '@x-cli/util'
import type { ObjectSchema, Schemas } from '../schema.js'
import { assemble, type SchemaDetail, type ToolSchema } from './assemble.js'
import { survey } from './survey.js'

/** No schema takes fewer bytes than this with its name, so a count of nodes bounds the work. */
const NODE_BYTES = 16
const LONG_ENUM = 200
const NAMES_ONLY: SchemaDetail = { depth: 1, describedDepth: 0, enumValues: 0 }

export interface FittedSchema {
  schema: ToolSchema
  json: string
  /** The parts of `json`, which other tools may share. */
  argumentsJson: Map<string, string>
  defsJson: string | undefined
  /** Whether something was left out to fit. */
  shortened: boolean
}

/** The most detailed form of a tool's arguments that stays under `maxBytes`. */
export function fitSchema(root: ObjectSchema, schemas: Schemas, maxBytes: number): FittedSchema {
  const { shared, depth, complete } = survey(root, schemas, maxBytes / NODE_BYTES)
  const whole = { depth: complete ? Infinity : depth, describedDepth: Infinity, enumValues: Infinity }
  const attempt = (detail: SchemaDetail, limit: number): FittedSchema | undefined => {
    const schema = assemble(root, schemas, shared, detail, limit)
    if (!schema) return undefined
    const texts = Object.entries(schema.properties).map(([name, value]) => [name, JSON.stringify(value)] as const)
    const [argumentsJson, defsJson] = [new Map(texts), JSON.stringify(schema.$defs)]
    const fitted = joinedJson({ schema, argumentsJson, defsJson, shortened: !complete || detail !== whole })
    const { length } = fitted.json
    return length < limit / 3 || (length < limit && utf8Bytes(fitted.json).length < limit) ? fitted : undefined
  }
  for (const detail of listDetails(whole, depth)) {
    const fitted = attempt(detail, maxBytes)
    if (fitted) return fitted
  }
  return attempt(NAMES_ONLY, Infinity) as FittedSchema
}

/** Joined with +, so that the parts are not copied. */
export function joinedJson({ schema, argumentsJson, defsJson, shortened }: Omit<FittedSchema, 'json'>): FittedSchema {
  let members = ''
  for (const [name, json] of argumentsJson) members += `${members && ','}${JSON.stringify(name)}:${json}`
  const required = schema.required ? `,"required":${JSON.stringify(schema.required)}` : ''
  const json = `{"type":"object","properties":{${members}}${required}${defsJson ? `,"$defs":${defsJson}` : ''}}`
  return { schema, json, argumentsJson, defsJson, shortened }
}

/** Deep descriptions go first, then the deepest objects. The body's own fields (level 2) go last. */
function* listDetails(whole: SchemaDetail, deepest: number): Generator<SchemaDetail> {
  yield whole
  for (const describedDepth of [4, 2]) if (describedDepth < deepest) yield { ...whole, describedDepth }
  for (let depth = deepest; depth >= 2; depth -= Math.ceil(depth / 6)) {
    yield { depth, describedDepth: 2, enumValues: LONG_ENUM }
  }
  yield { depth: Math.min(2, deepest), describedDepth: 1, enumValues: LONG_ENUM }
  yield { depth: 1, describedDepth: 1, enumValues: LONG_ENUM }
}
