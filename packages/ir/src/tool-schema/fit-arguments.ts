// The tools of a large API share most of their arguments, so each is fitted once, and not once for each tool.
import { memoize, memoizePair, setOwn, utf8Bytes } from '@x-cli/util'
import type { ObjectSchema, Schema, Schemas } from '../schema.js'
import { type FittedSchema, fitSchema, joinedJson } from './fit.js'

const MAX_SIMPLE_CHARS = 2000
/** What simple arguments take of the budget is rounded up to this, so that tools which differ in them share the rest. */
const BUDGET_STEP = 2000
/** A name is written twice, in up to three bytes a character. */
const BYTES_PER_NAME_CHAR = 6

const fittedIn = memoize((_schemas: Schemas) => new Map<string, FittedSchema>())
const countBytes = memoize(({ json }: FittedSchema): number => utf8Bytes(json).length)

function fitOnce(key: string, properties: Schemas, schemas: Schemas, budget: number): FittedSchema {
  const known = fittedIn(schemas)
  const fitted = known.get(key) ?? fitSchema({ type: 'object', properties }, schemas, budget)
  known.set(key, fitted)
  return fitted
}

/** A simple argument fitted alone, under the name `value`, or else the JSON that tells the argument from others. */
const readArgument = memoizePair((schemas: Schemas, value: Schema): FittedSchema | string => {
  const json = JSON.stringify(value)
  return json.length > MAX_SIMPLE_CHARS || json.includes('"$ref"') ? json : fitOnce(json, { value }, schemas, Infinity)
})

/** As `fitSchema`. An argument that is short and has no reference is shown whole, and the others share what is left. */
export function fitArguments(root: ObjectSchema, schemas: Schemas, maxBytes: number): FittedSchema {
  const names = Object.keys(root.properties)
  const others: Schemas = {}
  let used = 0
  let othersKey = ''
  const simple = names.map((name) => {
    const value = root.properties[name] as Schema
    const argument = readArgument(schemas, value)
    used += name.length * BYTES_PER_NAME_CHAR
    if (typeof argument !== 'string') {
      used += countBytes(argument)
      return argument
    }
    setOwn(others, name, value)
    othersKey += JSON.stringify(name) + argument
    return undefined
  })
  const budget = maxBytes - Math.ceil(used / BUDGET_STEP) * BUDGET_STEP
  if (budget < maxBytes / 2) return fitSchema(root, schemas, maxBytes)

  const rest = fitOnce(budget + othersKey, others, schemas, budget)
  const properties: Schemas = {}
  const argumentsJson = new Map<string, string>()
  names.forEach((name, at) => {
    const fitted = simple[at] ?? rest
    const key = fitted === rest ? name : 'value'
    setOwn(properties, name, fitted.schema.properties[key] as Schema)
    argumentsJson.set(name, fitted.argumentsJson.get(key) as string)
  })
  const required = root.required?.filter((name) => Object.hasOwn(properties, name)) ?? []
  const { $defs } = rest.schema
  return joinedJson({
    schema: { type: 'object', properties, ...(required.length > 0 && { required }), ...($defs && { $defs }) },
    argumentsJson,
    defsJson: rest.defsJson,
    shortened: rest.shortened || simple.some((alone) => alone?.shortened),
  })
}
