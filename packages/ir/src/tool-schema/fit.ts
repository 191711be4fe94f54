import { utf8Bytes } from '@x-cli/util'
import type { ObjectSchema, Schemas } from '../schema.js'
import { assemble, type SchemaDetail, type ToolSchema } from './assemble.js'
import { survey } from './survey.js'

/** No schema takes fewer bytes than this with its name, so a count of nodes bounds the work. */
const NODE_BYTES = 16
const LONG_ENUM = 200

export interface FittedSchema {
  schema: ToolSchema
  json: string
  /** Whether something was left out to fit. */
  shortened: boolean
}

/** The most detailed form of a tool's arguments that stays under `maxBytes`. */
export function fitSchema(root: ObjectSchema, schemas: Schemas, maxBytes: number): FittedSchema {
  const { shared, depth, complete } = survey(root, schemas, maxBytes / NODE_BYTES)
  const attempt = (detail: SchemaDetail, shortened: boolean): FittedSchema => {
    const schema = assemble(root, schemas, shared, detail)
    return { schema, json: JSON.stringify(schema), shortened }
  }
  const whole = { depth: complete ? Infinity : depth, describedDepth: Infinity, enumValues: Infinity }
  let fitted = attempt(whole, !complete)
  for (const detail of lesserDetails(whole, depth)) {
    if (fitted.json.length < maxBytes / 3 || utf8Bytes(fitted.json).length < maxBytes) break
    fitted = attempt(detail, true)
  }
  return fitted
}

/** Deep descriptions go first, then the deepest objects. The body's own fields (level 2) go last. */
function* lesserDetails(whole: SchemaDetail, deepest: number): Generator<SchemaDetail> {
  for (const describedDepth of [4, 2]) if (describedDepth < deepest) yield { ...whole, describedDepth }
  for (let depth = deepest; depth >= 2; depth -= Math.ceil(depth / 6)) {
    yield { depth, describedDepth: 2, enumValues: LONG_ENUM }
  }
  yield { depth: Math.min(2, deepest), describedDepth: 1, enumValues: LONG_ENUM }
  yield { depth: 1, describedDepth: 1, enumValues: LONG_ENUM }
  yield { depth: 1, describedDepth: 0, enumValues: 0 }
}
