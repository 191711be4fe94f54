import { isRecord, valueAt } from '@x-cli/util'
import type { Reporter } from '../problems/problem.js'

const SCHEMA_PREFIX = '#/components/schemas/'

const valuesOf = (value: unknown): unknown[] => (typeof value === 'object' && value ? Object.values(value) : [])

/** What a generator makes of a class whose fields it cannot see. A free-form object has no `properties` at all. */
const isEmptyClass = (schema: unknown): boolean =>
  isRecord(schema) &&
  isRecord(schema.properties) &&
  valuesOf(schema.properties).length === 0 &&
  !['additionalProperties', 'allOf', 'anyOf', 'oneOf'].some((keyword) => keyword in schema)

export function checkBodySchemas(document: unknown, file: string, reporter: Reporter): void {
  const names = emptyBodySchemas(document)
  if (names.length === 0) return
  const message =
    `These schemas of request bodies have no properties, so an agent cannot tell what to send: ${names.join(', ')}. ` +
    'Under NestJS, turn on the Swagger plugin in nest-cli.json and name the compiled module, or use @ApiProperty.'
  reporter.warn('empty-body-schema', message, { file, pointer: [] })
}

function emptyBodySchemas(document: unknown): string[] {
  const schemas = valueAt(document, ['components', 'schemas'])
  const reached = new Set<string>()
  const pending = valuesOf(valueAt(document, ['paths']))
    .flatMap(valuesOf)
    .map((operation) => valueAt(operation, ['requestBody']))
  for (const value of pending) {
    const reference = valueAt(value, ['$ref'])
    const name = typeof reference === 'string' && reference.split(SCHEMA_PREFIX)[1]
    if (name && !reached.has(name)) {
      reached.add(name)
      pending.push(valueAt(schemas, [name]))
    }
    for (const part of valuesOf(value)) pending.push(part)
  }
  return [...reached].filter((name) => isEmptyClass(valueAt(schemas, [name])))
}
