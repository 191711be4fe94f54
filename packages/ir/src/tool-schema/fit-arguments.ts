// The tools of a large API share most of their arguments, so each is fitted once, and not once for each tool.
import { memoize, setOwn, utf8Bytes } from '@x-cli/util'
import type { ObjectSchema, Schema, Schemas } from '../schema.js'
import { type FittedSchema, fitSchema, joinedJson } from './fit.js'

const MAX_SIMPLE_CHARS = 2000
/** What simple arguments take of the budget is rounded up to this, so that tools which differ in them share the rest. */
const BUDGET_STEP = 2000
/** A name is written twice, in up to three bytes a character. */
const BYTES_PER_NAME_CHAR = 6

const fittedIn = memoize((_schemas: Schemas) => new Map<string, FittedSchema>())
const bytesOf = memoize(({ json }: FittedSchema): number => utf8Bytes(json).length)

/** As `fitSchema`. An argument that is short and has no reference is shown whole, and the others share what is left. */
export function fitArguments(root: ObjectSchema, schemas: Schemas, maxBytes: number): FittedSchema {
  const known = fittedIn(schemas)
  const fit = (key: string, properties: Schemas, budget: number): FittedSchema => {
    if (!known.has(key)) known.set(key, fitSchema({ type: 'object', properties }, schemas, budget))
    return known.get(key) as FittedSchema
  }
  const names = Object.keys(root.properties)
  const others: Schemas = {}
  let [used, othersKey] = [0, '']
  const simple = names.map((name) => {
    const value = root.properties[name] as Schema
    const json = JSON.stringify(value)
    const alone = json.length > MAX_SIMPLE_CHARS || json.includes('"$ref"') ? undefined : fit(json, { value }, Infinity)
    used += name.length * BYTES_PER_NAME_CHAR + (alone ? bytesOf(alone) : 0)
    if (alone) return alone
    setOwn(others, name, value)
    othersKey += JSON.stringify(name) + json
    return undefined
  })
  const budget = maxBytes - Math.ceil(used / BUDGET_STEP) * BUDGET_STEP
  if (budget < maxBytes / 2) return fitSchema(root, schemas, maxBytes)

  const rest = fit(budget + othersKey, others, budget)
  const properties: Schemas = {}
  const argumentsJson = new Map<string, string>()
  for (const [at, name] of names.entries()) {
    const [fitted, key] = simple[at] ? [simple[at], 'value'] : [rest, name]
    setOwn(properties, name, fitted.schema.properties[key] as Schema)
    argumentsJson.set(name, fitted.argumentsJson.get(key) as string)
  }
  const required = root.required?.filter((name) => Object.hasOwn(properties, name)) ?? []
  const { $defs } = rest.schema
  return joinedJson({
    schema: { type: 'object', properties, ...(required.length > 0 && { required }), ...($defs && { $defs }) },
    argumentsJson,
    defsJson: rest.defsJson,
    shortened: rest.shortened || simple.some((alone) => alone?.shortened),
  })
}
