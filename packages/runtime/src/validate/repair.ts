// Mends what callers really send. A value that fits its schema is never touched.

import type { JsonType, Schema } from '@x-cli/ir'
import { jsonTypeOf, ownTypes } from '@x-cli/ir'
import { own } from '@x-cli/util'
import { parseJson } from '@x-cli/wire'
import { rankAttempts } from './branches.js'
import { type Checker, unionsOf } from './checker.js'
import { isFields, mapChildren, refuseDeep } from './values.js'

/** The value that a text spells in JSON, if that is of a wanted type and text is not. Otherwise the text. */
export function fromText(text: string, types: readonly JsonType[]): unknown {
  if (types.length === 0 || types.includes('string')) return text
  let value: unknown
  try {
    value = parseJson(/^(?:true|false)$/i.test(text) ? text.toLowerCase() : text)
  } catch {
    return text
  }
  const type = jsonTypeOf(value)
  if (!types.includes(type) && !(type === 'integer' && types.includes('number'))) return text
  refuseDeep(value)
  return value
}

/** With `asText`, the value is sent as text anyway, so a number or a boolean will do for a string. */
export function repair(checker: Checker, root: Schema, given: unknown, asText: boolean): unknown {
  const known = new Map<Schema, Map<unknown, unknown>>()
  const fits = (schema: Schema, value: unknown): boolean => checker.faults(schema, value).length === 0

  function mend(schema: Schema, value: unknown): unknown {
    const results = known.get(schema) ?? new Map<unknown, unknown>()
    known.set(schema, results)
    if (!results.has(value)) results.set(value, fits(schema, value) ? value : mendUnfit(schema, value))
    return results.get(value)
  }

  function mendUnfit(schema: Schema, unfit: unknown): unknown {
    let value = convert(unfit, ownTypes(schema), asText)
    value = mapChildren(value, (child, key) => mendChild(schema, child, key))
    for (const part of checker.partsOf(schema)) value = mend(part, value)
    for (const branches of unionsOf(schema)) value = mendUnion(schema, branches, value)
    return value
  }

  function mendChild(parent: Schema, child: unknown, key: string | number): unknown {
    if (typeof key === 'number') {
      const item = parent.prefixItems?.[key] ?? parent.items
      return item ? mend(item, child) : child
    }
    const field = own(parent.properties, key)
    if (child === null && field && !fits(field, null) && !parent.required?.includes(key)) return undefined
    const schema = field ?? (parent.patternProperties ? undefined : parent.additionalProperties)
    return isFields(schema) ? mend(schema, child) : child
  }

  function mendUnion(schema: Schema, branches: Schema[], value: unknown): unknown {
    if (branches.some((branch) => checker.branchFaults(schema, branch, value).length === 0)) return value
    const attempts = branches.map((branch) => {
      const mended = mend(branch, value)
      return { branch, value: mended, faults: checker.branchFaults(schema, branch, mended) }
    })
    const fitting = attempts.filter(({ faults }) => faults.length === 0)
    const [best] = rankAttempts(fitting.length > 0 ? fitting : attempts, checker.schemas)
    return best ? best.value : value
  }

  return mend(root, given)
}

function convert(value: unknown, types: JsonType[], asText: boolean): unknown {
  if (typeof value === 'string') return fromText(value, types)
  const isScalar = (typeof value !== 'object' && value !== undefined) || value instanceof Number
  const wantsText = types.includes('string') && !types.includes(jsonTypeOf(value))
  return asText && isScalar && wantsText ? String(value) : value
}
