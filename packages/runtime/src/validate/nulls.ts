// Repair takes a null that its schema refuses for "not given". In a write, the caller may have meant "clear this".

import {
  type Callable,
  findRole,
  type Ir,
  isReadOnly,
  listBranches,
  resolve,
  type Schema,
  type Schemas,
  shapeOf,
} from '@x-cli/ir'
import { ifPossible, mapValues, own, valueAt } from '@x-cli/util'
import { parseJson } from '@x-cli/wire'
import type { Checked } from './argument.js'
import type { DeclaredArgument } from './declared.js'
import { MAX_FAULTS } from './fault.js'
import { isFields, isFileValue } from './values.js'

/** Puts back each null whose loss could mislead, mostly as a fault. `mayBeStrict`: see `Ir.strict_functions`. */
export function keepMeantNulls(
  ir: Ir,
  tool: Callable,
  { arg, param, body, schema, required }: DeclaredArgument,
  given: unknown,
  checked: Checked,
  mayBeStrict: boolean,
): Checked {
  if (tool.kind !== 'endpoint' || isReadOnly(tool)) return checked
  if (param) {
    const isDropped = given === null && param.location === 'query' && !required && !mayBeStrict
    const isMeant =
      isDropped && !shapeOf(schema, ir.schemas).types.has('null') && findRole(ir, tool).action !== 'create'
    return isMeant ? { value: null, faults: [{ path: [], rule: 'nullParameter', schema, value: null }] } : checked
  }
  const paths: string[][] = []
  const value = body && restoreNulls(given, checked.value, [], paths)
  if (paths.length === 0 || findRole(ir, tool).action === 'create') return checked
  const isWhole = namesEveryField(value, tool.input.properties[arg] ?? schema, ir.schemas)
  if (isWhole && mayBeStrict) return checked
  // A PUT sends back what was read, and Swagger 2 cannot say that a field of it may be null.
  const refused = paths.filter((path) => tool.method !== 'PUT' || !(isWhole || path.length > 1))
  const faults = refused.slice(0, MAX_FAULTS).map((path) => ({ path, rule: 'nullField', schema, value: null }))
  return { value, faults: [...checked.faults, ...faults] }
}

/** In a merge patch, null removes a field whatever its schema says, so the nulls that repair dropped come back. */
export const withPatchNulls = ({ body }: DeclaredArgument, given: unknown, repaired: unknown): unknown =>
  body?.content_type.includes('merge-patch') ? restoreNulls(given, repaired, [], []) : repaired

/** Adds the place of each to `paths`. */
function restoreNulls(given: unknown, repaired: unknown, path: string[], paths: string[][]): unknown {
  if (given === null && repaired === undefined && path.length > 0) paths.push(path)
  if (given === null && path.length > 0) return null
  if (given === repaired) return repaired
  const original = typeof given === 'string' ? ifPossible(() => parseJson(given)) : given
  if (Array.isArray(original) && Array.isArray(repaired))
    return repaired.map((item, at) => restoreNulls(original[at], item, [...path, `${at}`], paths))
  if (!isFields(original) || !isFields(repaired) || isFileValue(repaired)) return repaired
  return mapValues(original, (field, key) => restoreNulls(field, own(repaired, key), [...path, key], paths))
}

function namesEveryField(value: unknown, schema: Schema, schemas: Schemas): boolean {
  const { properties, items = {} } = shapeOf(schema, schemas)
  if (Array.isArray(value)) return value.every((item) => namesEveryField(item, items, schemas))
  const isNamed = ([name, field]: [string, Schema]): boolean =>
    valueAt(value, [name]) !== undefined || Boolean(field.readOnly ?? resolve(field, schemas).readOnly)
  const branches = listBranches(resolve(schema, schemas)).map((branch) => shapeOf(branch, schemas).properties)
  return [properties, ...branches].some((fields) => fields.size > 0 && [...fields].every(isNamed))
}
