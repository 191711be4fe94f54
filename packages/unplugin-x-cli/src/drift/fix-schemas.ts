// Edits that let a written schema allow what the backend gave. They only widen, since other values were not seen.
import type { DocumentDraft } from '@x-cli/compiler'
import { type Ir, type JsonType, mapSubschemas, type Schema } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import type { Mismatch } from './check.js'
import { inferSchema, listFieldNames } from './infer.js'

type Fields = Record<string, unknown>
type Dialect = DocumentDraft['dialect']

const NULLABLE = { '2.0': 'x-nullable', '3.0': 'nullable' }
const ANNOTATION = /^(title|description|deprecated|readOnly|writeOnly|examples?|default|nullable|x-.*)$/
const COMPOSED = ['$ref', '$dynamicRef', 'allOf', 'anyOf', 'oneOf', 'not', 'const']

/** An inferred schema as this version of OpenAPI writes it. */
export function writeSchema(schema: Schema, dialect: Dialect): Fields {
  const written = mapSubschemas(schema, (inner) => writeSchema(inner, dialect)) as Fields
  if (dialect === '3.1' || !Array.isArray(schema.type)) return written
  const { type: _, items, ...fields } = written
  const branches = schema.type
    .filter((type) => type !== 'null')
    .map((type: JsonType): Fields => ({ type, ...(type === 'array' ? { items } : type === 'object' ? fields : {}) }))
  if (schema.type.includes('null')) Object.assign(branches[0] ?? {}, { [NULLABLE[dialect]]: true })
  if (branches.length === 1) return branches[0] ?? {}
  return dialect === '2.0' ? {} : { anyOf: branches }
}

/** For any keyword but `type`. */
export function relax(written: Fields, { keyword, key = '', value }: Mismatch, dialect: Dialect, ir: Ir): void {
  if (keyword === 'required') {
    const rest = [written.required ?? []].flat().filter((name) => name !== key)
    if (rest.length > 0) written.required = rest
    else delete written.required
  } else if (keyword === 'additionalProperties') {
    if (!isRecord(value) || !listFieldNames([value], ir).includes(key)) written.additionalProperties = true
    else
      written.properties = { ...Object(written.properties), [key]: writeSchema(inferSchema([value[key]], ir), dialect) }
  } else {
    if (keyword === 'oneOf' && written.oneOf) written.anyOf ??= written.oneOf
    // Before 3.1, an exclusive bound is the plain bound with a flag.
    if (written[keyword] === true) delete written[keyword.replace('exclusiveM', 'm')]
    // The values that an enum lacks are data, so it cannot be extended.
    delete written[keyword]
  }
}

/** Lets one place hold values of other types too. A shared schema that it refers to stays as it is. */
export function widen(written: Fields, values: unknown[], dialect: Dialect, ir: Ir): void {
  const others = values.filter((value) => value !== null)
  const added = others.length > 0 ? inferSchema(others, ir) : undefined
  const isPlain = (): boolean => written.type !== undefined && !COMPOSED.some((keyword) => keyword in written)
  if (added?.type === 'number' && written.type === 'integer') {
    written.type = 'number'
    delete written.format
  } else if (added && dialect === '2.0') {
    // Swagger has no union, so the place allows any value.
    for (const keyword of [...COMPOSED, 'type', 'format', 'enum']) delete written[keyword]
  } else if (added) addBranch(written, writeSchema(added, dialect))
  if (others.length === values.length || (added && dialect === '2.0' && !written.type)) return

  if (Array.isArray(written.enum) && !written.enum.includes(null)) written.enum = [...written.enum, null]
  if (dialect !== '3.1') {
    // What stands beside a reference is ignored.
    if (written.$ref) written.allOf = [{ $ref: written.$ref }]
    delete written.$ref
    written[NULLABLE[dialect]] = true
  } else if (isPlain()) written.type = [written.type, 'null'].flat()
  else addBranch(written, { type: 'null' })
}

function addBranch(written: Fields, branch: Fields): void {
  const rules = Object.entries(written).filter(([keyword]) => !ANNOTATION.test(keyword))
  for (const [keyword] of rules) delete written[keyword]
  const old = Object.fromEntries(rules)
  written.anyOf = [...(rules.length === 1 && Array.isArray(old.anyOf) ? old.anyOf : [old]), branch]
}
