import { isFile, isMarked, type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { memoize, own } from '@x-cli/util'
import type { PatternTests } from '../core/patterns.js'
import { type Attempt, clashesIn, faultsOfUnion, rankAttempts } from './branches.js'
import type { Fault } from './fault.js'
import { fits, Reading } from './reading.js'
import { ownFaults } from './rules.js'
import { unevaluatedFaults } from './unevaluated.js'
import { isFields, isFileValue } from './values.js'

/** A schema's unions. A value may fit several branches of a `oneOf` too, because documents let them overlap. */
export const listUnions = memoize(({ oneOf = [], anyOf = [] }: Schema): Schema[][] =>
  [oneOf, anyOf].filter((branches) => branches.length > 0),
)

/** Checks request values against the schemas of one IR, leniently. Its `opposite` is the strict reading. */
export class Checker extends Reading {
  readonly isStrict: boolean
  readonly opposite: Checker

  constructor(schemas: Schemas, patterns: PatternTests, lenient?: Checker) {
    super(schemas, patterns)
    this.isStrict = lenient !== undefined
    this.opposite = lenient ?? new Checker(schemas, patterns, this)
  }

  /** A schema and its parts, at any depth. */
  readonly #listFamily = memoize((schema: Schema): Schema[] => {
    const family = new Set([schema])
    for (const member of family) for (const part of this.listParts(member)) family.add(part)
    return [...family]
  })

  /** As `faults`, for a branch of one of the schema's unions. */
  branchFaults(schema: Schema, branch: Schema, value: unknown): Fault[] {
    return this.#unexcused(schema, this.faults(branch, value))
  }

  /** The branches that a value fits. A union that fails is reported itself, so all its branches count then. */
  listFitting(schema: Schema, branches: Schema[], value: unknown): Schema[] {
    const fitting = branches.filter((branch) => this.branchFaults(schema, branch, value).length === 0)
    return fitting.length > 0 ? fitting : branches
  }

  protected find(schema: Schema, value: unknown): Fault[] {
    if (isFile(schema) && value !== null) {
      return typeof value === 'string' || isFileValue(value) ? [] : [{ path: [], rule: 'file', schema, value }]
    }
    let faults = ownFaults(schema, value, this)
    for (const part of this.listBindingParts(schema, value)) faults = faults.concat(this.faults(part, value))
    for (const branches of listUnions(schema)) faults = faults.concat(this.#unionFaults(schema, branches, value))
    if (schema.oneOf) faults = faults.concat(this.#overlapFaults(schema.oneOf, value))
    if (schema.unevaluatedItems || schema.unevaluatedProperties) {
      faults = faults.concat(unevaluatedFaults(schema, value, this.#listApplied(schema, value), this))
    }
    return faults.length === 0 ? faults : this.#unexcused(schema, [...new Set(faults)])
  }

  /** As `listParts`, with the `dependentSchemas` of the fields that the value has. */
  listBindingParts(schema: Schema, value: unknown): Schema[] {
    if (!schema.dependentSchemas || !isFields(value)) return this.listParts(schema)
    const dependent = Object.entries(schema.dependentSchemas).filter(([field]) => own(value, field) !== undefined)
    return [...this.listParts(schema), ...dependent.map(([, part]) => part)]
  }

  #unionFaults(schema: Schema, branches: Schema[], value: unknown): Fault[] {
    const attempts: Attempt[] = []
    for (const branch of branches) {
      const faults = this.branchFaults(schema, branch, value)
      if (faults.length === 0) return faults
      attempts.push({ branch, value, faults })
    }
    return faultsOfUnion(attempts, this.schemas)
  }

  #overlapFaults(oneOf: Schema[], value: unknown): Fault[] {
    if (!this.isStrict) return clashesIn(oneOf, value)
    const fitting = oneOf.filter((branch) => fits(this.opposite, branch, value))
    return fitting.length > 1 ? [{ path: [], rule: 'oneOf', schema: { oneOf }, value }] : []
  }

  /** The schema, and each part, branch and condition of it that holds for the value. */
  #listApplied(root: Schema, value: unknown): Schema[] {
    const applied = new Set([root])
    for (const schema of applied) {
      const inner = [...this.listBindingParts(schema, value)]
      for (const branches of listUnions(schema)) inner.push(...this.#chooseBranches(schema, branches, value))
      if (schema.if && fits(this, schema.if, value)) inner.push(schema.if, schema.then ?? {})
      if (schema.if && schema.else && !fits(this.opposite, schema.if, value)) inner.push(schema.else)
      for (const part of inner) applied.add(part)
    }
    return [...applied]
  }

  #chooseBranches(schema: Schema, branches: Schema[], value: unknown): Schema[] {
    const sure = branches === schema.oneOf ? branches.filter((branch) => fits(this.opposite, branch, value)) : []
    if (!this.isStrict && sure.length > 1) {
      // The branches of a `oneOf` may overlap, but a value cannot take fields from two of them.
      const attempts = sure.map((branch) => ({ branch, value, faults: [] }))
      return rankAttempts(attempts, this.schemas)
        .slice(0, 1)
        .map(({ branch }) => branch)
    }
    return this.listFitting(schema, branches, value)
  }

  /** A `readOnly` field is never demanded, and one part cannot forbid a field that another declares or demands. */
  #unexcused(schema: Schema, faults: Fault[]): Fault[] {
    if (this.isStrict) return faults
    return faults.filter(({ path, rule, field, schema: strict }) => {
      if (path.length > 0 || field === undefined) return true
      const declared = this.#listFamily(schema).flatMap(({ properties }) => own(properties, field) ?? [])
      if (rule === 'required') return !declared.some((one) => isMarked(one, 'readOnly', this.schemas))
      if (rule !== 'additionalProperties') return true
      const { properties, required } = shapeOf(schema, this.schemas)
      const isOfBranch = properties.has(field) && this.#listFamily(schema).includes(strict)
      return declared.length === 0 && !required.has(field) && !isOfBranch
    })
  }
}
