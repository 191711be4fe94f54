// Fixes what callers really send. A value that fits its schema is never touched.

import { type JsonType, jsonTypeOf, ownTypes, type Schema } from '@x-cli/ir'
import { ifPossible, mapChildren, own } from '@x-cli/util'
import { parseJson } from '@x-cli/wire'
import { rankAttempts } from './branches.js'
import { type Checker, listUnions } from './checker.js'
import { chooseOutcomes } from './reading.js'
import { isFields, refuseDeep } from './values.js'

/** The value that a text spells in JSON, if that is of a wanted type and text is not. Otherwise the text. */
export function fromText(text: string, types: readonly JsonType[]): unknown {
  if (types.length === 0 || types.includes('string')) return text
  const value = ifPossible(() => parseJson(/^(?:true|false)$/i.test(text) ? text.toLowerCase() : text))
  if (value === undefined) return text
  const type = jsonTypeOf(value)
  if (!types.includes(type) && !(type === 'integer' && types.includes('number'))) return text
  refuseDeep(value)
  return value
}

/** With `asText`, the value is sent as text anyway, so a number or a boolean will do for a string. */
export function repair(checker: Checker, root: Schema, given: unknown, asText: boolean): unknown {
  const known = new Map<Schema, Map<unknown, unknown>>()
  const fits = (schema: Schema, value: unknown): boolean => checker.faults(schema, value).length === 0

  function fix(schema: Schema, value: unknown): unknown {
    const results = known.get(schema) ?? new Map<unknown, unknown>()
    known.set(schema, results)
    if (!results.has(value)) results.set(value, fits(schema, value) ? value : fixUnfit(schema, value))
    return results.get(value)
  }

  function fixUnfit(schema: Schema, unfit: unknown): unknown {
    let value = convert(unfit, ownTypes(schema), asText)
    value = mapChildren(value, (child, key) => fixChild(schema, child, key))
    for (const part of checker.listBindingParts(schema, value)) value = fix(part, value)
    for (const branches of listUnions(schema)) value = fixUnion(schema, branches, value)
    const [outcome, rival] = chooseOutcomes(checker, schema, value)
    if (outcome && !(rival && fits(rival, value))) value = fix(outcome, value)
    return value
  }

  function fixChild(parent: Schema, child: unknown, key: string | number): unknown {
    if (typeof key === 'number') {
      const item = parent.prefixItems?.[key] ?? parent.items
      return item ? fix(item, child) : child
    }
    const field = own(parent.properties, key)
    if (child === null && field && !fits(field, null) && !parent.required?.includes(key)) return undefined
    const schema = field ?? (parent.patternProperties ? undefined : parent.additionalProperties)
    return isFields(schema) ? fix(schema, child) : child
  }

  function fixUnion(schema: Schema, branches: Schema[], value: unknown): unknown {
    if (branches.some((branch) => checker.branchFaults(schema, branch, value).length === 0)) return value
    const attempts = branches.map((branch) => {
      const fixed = fix(branch, value)
      return { branch, value: fixed, faults: checker.branchFaults(schema, branch, fixed) }
    })
    const fitting = attempts.filter(({ faults }) => faults.length === 0)
    const [best] = rankAttempts(fitting.length > 0 ? fitting : attempts, checker.schemas)
    return best ? best.value : value
  }

  return fix(root, given)
}

function convert(value: unknown, types: JsonType[], asText: boolean): unknown {
  if (typeof value === 'string') return fromText(value, types)
  const isScalar = (typeof value !== 'object' && value !== undefined) || value instanceof Number
  const wantsText = types.includes('string') && !types.includes(jsonTypeOf(value))
  return asText && isScalar && wantsText ? String(value) : value
}
