import { isFile, isMarked, refName, type Schema, type Schemas, shapeOf, withoutLoops } from '@x-cli/ir'
import { memoize, own } from '@x-cli/util'
import type { PatternTests } from '../core/patterns.js'
import { type Attempt, clashesIn, faultsOfUnion } from './branches.js'
import type { Fault } from './fault.js'
import { ownFaults, type RuleTools } from './rules.js'
import { approximate, isFileValue } from './values.js'

/** A schema's unions. A value may fit several branches of a `oneOf` too, because documents let them overlap. */
export const unionsOf = memoize(({ oneOf = [], anyOf = [] }: Schema): Schema[][] =>
  [oneOf, anyOf].filter((branches) => branches.length > 0),
)

/** Checks request values against the schemas of one IR. */
export class Checker {
  readonly schemas: Schemas
  readonly #tools: RuleTools
  readonly #targets = new Map<string, Schema>()
  /** What is known within one call. Schemas that share parts would otherwise check one value without end. */
  readonly #known = new Map<Schema, Map<unknown, Fault[]>>()

  constructor(schemas: Schemas, patterns: PatternTests) {
    this.schemas = schemas
    this.#tools = { check: (schema, value) => this.#check(schema, value), patterns }
  }

  faults(schema: Schema, value: unknown): Fault[] {
    return this.#check(schema, approximate(value))
  }

  /** Drops the values of the call that was checked. */
  forget(): void {
    this.#known.clear()
  }

  /** The schemas that a value must meet besides the schema's own rules. */
  readonly partsOf = memoize(({ $ref, allOf = [] }: Schema): Schema[] => {
    if ($ref === undefined) return allOf
    const target = this.#targets.get($ref) ?? withoutLoops(refName($ref), this.schemas)
    this.#targets.set($ref, target)
    return [target, ...allOf]
  })

  /** A schema and its parts, at any depth. */
  readonly #familyOf = memoize((schema: Schema): Schema[] => {
    const family = new Set([schema])
    for (const member of family) for (const part of this.partsOf(member)) family.add(part)
    return [...family]
  })

  /** As `faults`, for a branch of one of the schema's unions. */
  branchFaults(schema: Schema, branch: Schema, value: unknown): Fault[] {
    return this.#unexcused(schema, this.faults(branch, value))
  }

  #check(schema: Schema, value: unknown): Fault[] {
    let known = this.#known.get(schema)
    if (!known) {
      known = new Map()
      this.#known.set(schema, known)
    }
    const faults = known.get(value) ?? this.#find(schema, value)
    known.set(value, faults)
    return faults
  }

  #find(schema: Schema, value: unknown): Fault[] {
    if (isFile(schema) && value !== null) {
      return typeof value === 'string' || isFileValue(value) ? [] : [{ path: [], rule: 'file', schema, value }]
    }
    let faults = ownFaults(schema, value, this.#tools)
    for (const part of this.partsOf(schema)) faults = faults.concat(this.#check(part, value))
    for (const branches of unionsOf(schema)) faults = faults.concat(this.#unionFaults(schema, branches, value))
    if (schema.oneOf) faults = faults.concat(clashesIn(schema.oneOf, value))
    return faults.length === 0 ? faults : this.#unexcused(schema, [...new Set(faults)])
  }

  #unionFaults(schema: Schema, branches: Schema[], value: unknown): Fault[] {
    const attempts: Attempt[] = []
    for (const branch of branches) {
      const faults = this.#unexcused(schema, this.#check(branch, value))
      if (faults.length === 0) return faults
      attempts.push({ branch, value, faults })
    }
    return faultsOfUnion(attempts, this.schemas)
  }

  /** A `readOnly` field is never demanded, and one part cannot forbid a field that another declares or demands. */
  #unexcused(schema: Schema, faults: Fault[]): Fault[] {
    return faults.filter(({ path, rule, field, schema: strict }) => {
      if (path.length > 0 || field === undefined) return true
      const declared = this.#familyOf(schema).flatMap(({ properties }) => own(properties, field) ?? [])
      if (rule === 'required') return !declared.some((one) => isMarked(one, 'readOnly', this.schemas))
      if (rule !== 'additionalProperties') return true
      const { properties, required } = shapeOf(schema, this.schemas)
      const isOfBranch = properties.has(field) && this.#familyOf(schema).includes(strict)
      return declared.length === 0 && !required.has(field) && !isOfBranch
    })
  }
}
