// What a client's validators.ts runs beside ajv's code. The emitter copies this file into it.

export interface ValidationIssue {
  readonly message: string
  /** The keys and indexes that lead to the value, or to where a missing one belongs. */
  readonly path: readonly (string | number)[]
}

/** A Standard Schema, version 1. It gives a valid value back as it is. */
export interface Validator<Value> {
  readonly '~standard': {
    readonly version: 1
    readonly vendor: 'x-cli'
    readonly validate: (
      value: unknown,
    ) => { readonly value: Value; readonly issues?: undefined } | { readonly issues: readonly ValidationIssue[] }
    readonly types?: { readonly input: Value; readonly output: Value } | undefined
  }
}

/** An error of ajv's. */
interface Fault {
  instancePath: string
  keyword: string
  message?: string
  params: {
    type?: string | string[]
    allowedValues?: unknown[]
    missingProperty?: string
    additionalProperty?: string
  }
}

/** `at` is a JSON Pointer. */
type Check = (value: unknown, at: string) => Fault[]

type AjvFunction = ((value: unknown, context: { instancePath: string }) => boolean) & { errors: Fault[] }

/** The branches of a recursive union check the same fields, which would take exponential time without this. */
const checked = /* @__PURE__ */ new Map<Check, Map<string, Fault[]>>()

export function toValidator<Value>(check: Check): Validator<Value> {
  const validate: Validator<Value>['~standard']['validate'] = (value) => {
    let faults: Fault[]
    try {
      faults = check(value, '')
    } finally {
      checked.clear()
    }
    const issues = faults.map((fault) => toIssue(fault, value))
    const distinct = new Map(issues.map((issue) => [JSON.stringify(issue), issue]))
    return issues.length > 0 ? { issues: [...distinct.values()] } : { value: value as Value }
  }
  return { '~standard': { version: 1, vendor: 'x-cli', validate } }
}

function toIssue({ instancePath, keyword, params, message = 'is not valid' }: Fault, root: unknown): ValidationIssue {
  const path: (string | number)[] = []
  let value = root
  for (const segment of instancePath.split('/').slice(1)) {
    const key = Array.isArray(value) ? Number(segment) : segment.replaceAll('~1', '/').replaceAll('~0', '~')
    path.push(key)
    value = (value as Record<string, unknown> | undefined)?.[key]
  }
  const { missingProperty, additionalProperty, allowedValues = [], type = [] } = params
  if (missingProperty !== undefined) return { message: 'is required', path: [...path, missingProperty] }
  if (additionalProperty !== undefined) return { message: 'is not a known field', path: [...path, additionalProperty] }
  if (keyword === 'type') return { message: `must be ${[type].flat().join(' or ')}`, path }
  if (keyword !== 'enum') return { message, path }
  return { message: `must be ${allowedValues.map((allowed) => JSON.stringify(allowed)).join(' or ')}`, path }
}

/** Sets ajv's code up on first use. */
export function compiled(takesBigint: boolean, create: () => AjvFunction): Check {
  let validate: AjvFunction | undefined
  return (value, at) => {
    validate ??= create()
    return validate(asJson(value, takesBigint), { instancePath: at }) ? [] : validate.errors
  }
}

/** ajv knows only JSON's values, and would find a field named `constructor` in any object. */
function asJson(value: unknown, takesBigint: boolean): unknown {
  if (value instanceof Number || (takesBigint && typeof value === 'bigint')) return Number(value)
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value
  const fields = Object.entries(value).filter(([, field]) => field !== undefined)
  return Object.setPrototypeOf(Object.fromEntries(fields), null)
}

/** Adds the faults of a field or an item to ajv's list, which is null while it is empty. */
export function descend(check: Check, value: unknown, at: string, faults: Fault[] | null): Fault[] | null {
  const all = faults ?? []
  for (const fault of typeof value === 'object' ? checkOnce(check, value, at) : check(value, at)) all.push(fault)
  return all.length > 0 ? all : null
}

function checkOnce(check: Check, value: unknown, at: string): Fault[] {
  const byPlace = checked.get(check) ?? new Map<string, Fault[]>()
  checked.set(check, byPlace)
  const faults = byPlace.get(at) ?? check(value, at)
  byPlace.set(at, faults)
  return faults
}

export const allOf = (checks: Check[], value: unknown, at: string): Fault[] =>
  checks.flatMap((check) => check(value, at))

/** Where no branch fits, the faults are those of the branch that the value most likely stands for. */
export function anyOf(checks: Check[], value: unknown, at: string): Fault[] {
  const branches: Fault[][] = []
  for (const check of checks) {
    const faults = check(value, at)
    if (faults.length === 0) return faults
    branches.push(faults)
  }
  const findWrongType = (faults: Fault[]): Fault | undefined =>
    faults.find(({ keyword, instancePath }) => keyword === 'type' && instancePath === at)
  // A wrong discriminator tells branches apart better than any number of other faults.
  const isWrongTag = ({ keyword, instancePath }: Fault): boolean =>
    keyword === 'enum' && instancePath.lastIndexOf('/') === at.length
  const weigh = (faults: Fault[]): number => faults.length + 1000 * faults.filter(isWrongTag).length
  const [nearest] = branches.filter((faults) => !findWrongType(faults)).sort((one, other) => weigh(one) - weigh(other))
  const types = branches.flatMap((faults) => findWrongType(faults)?.params.type ?? [])
  return nearest ?? [{ instancePath: at, keyword: 'type', params: { type: [...new Set(types)] } }]
}

export const instanceOf = (type: new () => unknown, value: unknown, at: string): Fault[] =>
  value instanceof type ? [] : [{ instancePath: at, keyword: 'type', params: { type: type.name } }]

export const countCharacters = (text: string): number => [...text].length

/** A pattern that the `u` flag refuses compiles without it. */
export function compilePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'u')
  } catch {
    return new RegExp(pattern)
  }
}
