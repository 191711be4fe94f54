import type { Schemas } from '@x-cli/ir/schema'
import { shapeOf } from '@x-cli/ir/shape'
import type { Checker } from './checker.js'
import { type Fault, MOST_FAULTS } from './fault.js'
import { fromText, repair } from './repair.js'
import {
  asList,
  isPathForFile,
  isReadyBody,
  isSentAsText,
  type Slot,
  withPatchNulls,
  withTextAsFiles,
} from './slots.js'

export interface Checked {
  /** Undefined where the argument counts as not given. */
  value: unknown
  faults: Fault[]
}

/** Repairs one given argument, then checks it. */
export function checkArgument(checker: Checker, slot: Slot, given: unknown): Checked {
  const { schemas } = checker
  if (isPathForFile(slot, given, schemas)) return { value: given, faults: [notAFile([])] }
  if (isReadyBody(slot, given, schemas)) return { value: given, faults: [] }
  if (given === null && !slot.required && !speaksOfNull(slot, schemas)) return { value: undefined, faults: [] }
  let value = given
  let faults = checker.faults(slot.schema, value)
  if (faults.length > 0) {
    if (given === null && !slot.required) return { value: undefined, faults: [] }
    const parsed = unwrap(slot, given, schemas)
    const mended = repair(checker, slot.schema, asList(slot, parsed, schemas), isSentAsText(slot))
    faults = checker.faults(slot.schema, mended).slice(0, MOST_FAULTS)
    value = withPatchNulls(slot, parsed, mended)
  }
  value = withTextAsFiles(slot, value, schemas, (field) => {
    faults = [...faults, notAFile([field])]
  })
  return { value, faults }
}

const notAFile = (path: string[]): Fault => ({ path, rule: 'file', schema: {}, value: '' })

/** A schema of `properties` with no `type` lets null pass, but does not mean to. */
function speaksOfNull({ schema }: Slot, schemas: Schemas): boolean {
  const { types } = shapeOf(schema, schemas)
  return types.size === 0 || types.has('null')
}

/** The one repair that needs no check: an object or an array that came as a JSON string. */
export function unwrap({ schema }: Slot, given: unknown, schemas: Schemas): unknown {
  if (typeof given !== 'string' || !/^\s*[[{]/.test(given)) return given
  return fromText(given, [...shapeOf(schema, schemas).types])
}
