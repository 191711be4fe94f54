import { isRecord, valueAt } from '@x-cli/util'
import type { Reporter } from '../problems/problem.js'

const SCHEMA_PREFIX = '#/components/schemas/'
const NEST_UPLOAD = /\b(?:File|Files|FileFields|AnyFiles)Interceptor\d*\)?\(/g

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

const listBodies = (document: unknown): unknown[] =>
  valuesOf(valueAt(document, ['paths']))
    .flatMap(valuesOf)
    .map((operation) => valueAt(operation, ['requestBody']))

/** What the generator left out. The helpers of unplugin-x-cli/frameworks say it in `x-incomplete`. */
export function findGaps(document: unknown, code: string): string | undefined {
  const said = valueAt(document, ['x-incomplete'])
  if (typeof said === 'string') return said
  const uploads = code.includes('describeUploads') ? 0 : (code.match(NEST_UPLOAD)?.length ?? 0)
  if (uploads <= listBodies(document).filter((body) => valueAt(body, ['content', 'multipart/form-data'])).length)
    return undefined
  return (
    "A route with one of Nest's file interceptors has no argument for its file. Import describeUploads from " +
    'unplugin-x-cli/frameworks, and return describeUploads(app, () => SwaggerModule.createDocument(…)).'
  )
}

function emptyBodySchemas(document: unknown): string[] {
  const schemas = valueAt(document, ['components', 'schemas'])
  const reached = new Set<string>()
  const pending = listBodies(document)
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
