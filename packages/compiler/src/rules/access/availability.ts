import {
  ANY_DEPTH,
  type Availability,
  type Condition,
  conditionReferences,
  type Ir,
  type Role,
  type Schema,
  schemaAt,
  shapeOf,
  type Tool,
} from '@x-cli/ir'
import { findConditionFault } from '../../authored/condition.js'
import type { Reporter } from '../../problems/problem.js'
import { readCondition } from '../condition.js'
import { nameOf, type Statement } from '../statement.js'
import { findNamedReader, findReaders, type Reader } from './readers.js'

const ATTRIBUTES = 'attributes'
const READ_THE_RECORD = 'it must read fields of the record, such as $record#/status, and nothing else.'
const NAME_THE_READER = "Write it as { condition, read: 'getRecord', args: { id: 'the argument with its id' } }"

/** The rule with the operation that reads its record. That is the nearest one whose reply has the condition's fields. */
export function readAvailability(
  ir: Ir,
  tool: Tool,
  { rules: { availableWhen: stated }, place }: Statement,
  reporter: Reporter,
): Availability | undefined {
  if (!stated) return undefined
  const fail = (message: string): undefined =>
    void reporter.error('invalid-rule', `In "availableWhen" of ${nameOf(tool)}: ${message}`, place('availableWhen'))
  const text = typeof stated === 'string' ? stated : stated.condition
  const condition = readCondition(text, ([root, field]) => root === 'record' && field !== undefined, READ_THE_RECORD)
  if (typeof condition === 'string') return fail(condition)
  const readers = typeof stated === 'string' ? findReaders(ir, tool) : findNamedReader(ir, tool, stated)
  if (typeof readers === 'string') return fail(readers)
  const faults = readers.map((reader) => findReaderFault(ir, reader, condition))
  const reader = readers[faults.indexOf(undefined)]
  if (reader && findAttributes(reader.role, ir.schemas))
    for (const { path } of conditionReferences(condition)) if (path[1] === ATTRIBUTES) path.splice(1, 1)
  if (reader) return { text, condition, read: reader.role.tool, args: reader.args }
  return fail(
    faults[0] ??
      `no operation is known to read its record. ${NAME_THE_READER}, or exempt it by name with availableWhen: false.`,
  )
}

function findReaderFault({ schemas }: Ir, { role }: Reader, condition: Condition): string | undefined {
  const { rules } = role.endpoint
  const name = nameOf(role.endpoint)
  const fault = findConditionFault(condition, { record: readRecordSchema(role, schemas) }, schemas)
  if (fault) return `${fault} The record is the reply of ${name}.`
  if (rules?.workflow_only) return `only workflows may call ${name}, which reads its record.`
  const masked = conditionReferences(condition).find(({ path }) =>
    rules?.mask?.some(
      (mask) => mask.at(-1) === path.at(-1) && (mask[0] === ANY_DEPTH || mask.length === path.length - 1),
    ),
  )
  return masked && `${masked.text} is masked in the reply of ${name}, and a refusal would tell its value.`
}

const findRecordSchema = ({ endpoint, wrapper = [] }: Role, schemas: Ir['schemas']): Schema =>
  schemaAt(endpoint.output, wrapper, schemas)

/** JSON:API keeps a record's fields under `attributes`. A call judges them as if they lay beside its id. */
function findAttributes(role: Role, schemas: Ir['schemas']): Schema | undefined {
  const { properties } = shapeOf(findRecordSchema(role, schemas), schemas)
  return properties.has('type') ? properties.get(ATTRIBUTES) : undefined
}

function readRecordSchema(role: Role, schemas: Ir['schemas']): Schema {
  const [record, attributes] = [findRecordSchema(role, schemas), findAttributes(role, schemas)]
  return attributes ? { allOf: [record, attributes] } : record
}
