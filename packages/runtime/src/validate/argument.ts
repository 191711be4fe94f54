import { type Schema, type Schemas, shapeOf } from '@x-cli/ir'
import { isEqual, nearest } from '@x-cli/util'
import type { Checker } from './checker.js'
import {
  asForm,
  asList,
  type DeclaredArgument,
  inItsFormat,
  isPathForFile,
  isReadyBody,
  isSentAsText,
  withTextAsFiles,
} from './declared.js'
import { type Fault, MAX_FAULTS } from './fault.js'
import { withPatchNulls } from './nulls.js'
import { fromText, repair } from './repair.js'
import { findUnknownFields } from './unknown-fields.js'

export interface Checked {
  /** Undefined where the argument counts as not given. */
  value: unknown
  faults: Fault[]
}

/** Repairs one given argument, then checks it. */
export function checkArgument(checker: Checker, argument: DeclaredArgument, given: unknown): Checked {
  if (!argument.body?.alternatives) return checkValue(checker, argument, given)
  // The value chooses the media type, so a JSON string is read first.
  const value = unwrap(argument, given, checker.schemas)
  return checkValue(checker, inItsFormat(argument, value), value)
}

/** The fields of a checked body that its schema does not take, apart from those which the check has refused itself. */
export function checkBodyFields(
  checker: Checker,
  body: DeclaredArgument,
  checked: Checked,
  echoes?: Schema[],
): Fault[] {
  const { value, faults } = checked
  const argument = inItsFormat(body, value)
  if (isReadyBody(argument, value, checker.schemas)) return []
  const isTold = ({ path, field = '' }: Fault): boolean =>
    faults.some(
      (told) =>
        isEqual(told.path, path) &&
        (told.field === field || (told.rule === 'required' && nearest(told.field ?? '', [field]))),
    )
  return findUnknownFields(checker, argument.schema, value, echoes).filter((fault) => !isTold(fault))
}

function checkValue(checker: Checker, argument: DeclaredArgument, given: unknown): Checked {
  const { schemas } = checker
  if (isPathForFile(argument, given, schemas)) return { value: given, faults: [notAFile([])] }
  if (isReadyBody(argument, given, schemas)) return { value: given, faults: [] }
  if (given === null && !argument.required && !speaksOfNull(argument, schemas)) return { value: undefined, faults: [] }
  let value = given
  let faults = checker.faults(argument.schema, value)
  if (faults.length > 0) {
    if (given === null && !argument.required) return { value: undefined, faults: [] }
    const parsed = asForm(argument, unwrap(argument, given, schemas), schemas)
    const repaired = repair(checker, argument.schema, asList(argument, parsed, schemas), isSentAsText(argument))
    faults = checker.faults(argument.schema, repaired).slice(0, MAX_FAULTS)
    value = withPatchNulls(argument, parsed, repaired)
  }
  value = withTextAsFiles(argument, value, schemas, (field) => {
    faults = [...faults, notAFile([field])]
  })
  return { value, faults }
}

const notAFile = (path: string[]): Fault => ({ path, rule: 'file', schema: {}, value: '' })

/** A schema of `properties` with no `type` lets null pass, but does not mean to. */
function speaksOfNull({ schema }: DeclaredArgument, schemas: Schemas): boolean {
  const { types } = shapeOf(schema, schemas)
  return types.size === 0 || types.has('null')
}

/** The one repair that needs no check: an object or an array that came as a JSON string. */
export function unwrap({ schema, body }: DeclaredArgument, given: unknown, schemas: Schemas): unknown {
  if (typeof given !== 'string' || !/^\s*[[{]/.test(given)) return given
  const isTextToo = body?.alternatives && !shapeOf(body.schema, schemas).types.has('string')
  return fromText(
    given,
    [...shapeOf(schema, schemas).types].filter((type) => !isTextToo || type !== 'string'),
  )
}
