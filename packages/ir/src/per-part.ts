// What is derived from one part of an IR is worked out once, and handed on to the next build if the part is unchanged.

import { memoize } from '@x-cli/util'
import type { Ir, Tool } from './model.js'
import type { Schema } from './schema.js'

/** A tool, or a named schema. */
export type Part = Tool | Schema

/** By the function that derived them. */
type Results = Map<unknown, unknown>

const resultsIn = memoize((_ir: Ir) => new Map<Part, Results>())

/**
 * Remembers one result for each part. `derive` may read only the part, the schemas that it reaches, the language,
 * `schemaBudget` and other such results, and what it returns must not hold the IR.
 */
export function perPart<Value, Kind extends Part = Tool>(derive: (ir: Ir, part: Kind) => Value): typeof derive {
  return (ir, part) => {
    const byPart = resultsIn(ir)
    const results: Results = byPart.get(part) ?? new Map()
    const known = results.get(derive)
    if (known !== undefined || results.has(derive)) return known as Value
    byPart.set(part, results)
    const value = derive(ir, part)
    results.set(derive, value)
    return value
  }
}

/** Gives parts the results that they had in an earlier IR. */
export function handOn(earlier: Ir, ir: Ir, pairs: [before: Part, now: Part][]): void {
  for (const [before, now] of pairs) resultsIn(ir).set(now, resultsIn(earlier).get(before) ?? new Map())
}
