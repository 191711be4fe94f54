import {
  isFile,
  isMarked,
  type JsonType,
  resolve,
  type Schema,
  type Schemas,
  shapeOf,
  type Template,
  UNCHECKED_ARG,
} from '@x-cli/ir'
import { mapValues } from '@x-cli/util'
import { adviceOn, listsFields } from '../../authored/fields-in-schema.js'
import { acceptsType, convertScalar } from '../../authored/input.js'
import type { SourceNode } from '../../authored/node.js'
import { findOrigin } from '../../authored/values.js'
import type { ReferenceTypes } from './references.js'

/** Where a value goes. */
export interface ValueTarget {
  schema: Schema
  /** What a message calls it: `body.name`. */
  label: string
  /** It travels as text, where any scalar can stand for a string, and one value for a list. */
  isText?: boolean
  /** For a request's body and all within it: the request's method. */
  bodyOf?: string
  /** The place to report at, for a value that has none of its own. */
  node: SourceNode
  types: ReferenceTypes
  schemas: Schemas
}

/** Warns where a value does not fit its target, and returns it with its literals converted to the wanted types. */
export function fitValue(template: Template, outer: ValueTarget): Template {
  const target = { ...outer, node: findOrigin(template) ?? outer.node }
  if ('base' in template || isFile(resolve(target.schema, target.schemas))) return template
  const { types, items } = shapeOf(target.schema, target.schemas)
  if (target.isText && items && types.size === 1 && isScalar(template, target))
    return fitValue(template, { ...target, schema: items })
  const fitted = convertLiteral(template, [...types])
  if (!checkType(fitted, target)) return fitted
  if ('literal' in fitted) checkChoice(fitted.literal, target)
  if ('ref' in fitted) checkPassedFields(fitted, target)
  if ('fields' in fitted) return { fields: fitFields(fitted.fields, target) }
  if (!('list' in fitted)) return fitted
  return {
    list: fitted.list.map((item, index) =>
      fitValue(item, { ...target, schema: items ?? {}, label: `${target.label}.${index}` }),
    ),
  }
}

function givenTypes(template: Template, target: ValueTarget): JsonType[] {
  const { types, schemas } = target
  if ('fields' in template) return ['object']
  if ('list' in template) return ['array']
  const [only, ...others] = 'text' in template ? template.text : []
  if (typeof only === 'object' && others.length === 0) {
    // The text of a lone value is read back where the schema wants that value.
    const own = givenTypes({ ref: only }, target)
    return own.length > 0 ? [...new Set<JsonType>(['string', ...own])] : []
  }
  return [...shapeOf(types.schemaOf(template), schemas).types].filter((type) => type !== 'null')
}

const isScalar = (template: Template, target: ValueTarget): boolean =>
  !givenTypes(template, target).some((type) => type === 'array' || type === 'object')

function convertLiteral(template: Template, wanted: JsonType[]): Template {
  const node = findOrigin(template)
  if ('integer' in template)
    return wanted.includes('string') && !acceptsType(wanted, 'integer') ? { literal: template.integer } : template
  if (!('literal' in template) || !node || node.value !== template.literal) return template
  const literal = convertScalar(node, wanted)
  const isBig = typeof literal === 'string' && /^-?\d{16,}$/.test(literal) && !acceptsType(wanted, 'string')
  return isBig ? { integer: literal } : { literal }
}

function checkType(template: Template, target: ValueTarget): boolean {
  const wanted = [...shapeOf(target.schema, target.schemas).types]
  const given = givenTypes(template, target)
  const fits = (type: JsonType): boolean =>
    acceptsType(wanted, type) || (type === 'number' && wanted.includes('integer') && 'ref' in template)
  const becomesText = target.isText && wanted.includes('string') && isScalar(template, target)
  if (given.length === 0 || given.some(fits) || becomesText) return true
  const subject = 'ref' in template ? template.ref.text : 'this value'
  const takesBraces = 'ref' in template && wanted.includes('string') && !target.node.at(['arazzo']).isSet
  const remedy = takesBraces ? ` Write '{{ ${subject} }}' for its text.` : ''
  target.node.warn(
    'type-mismatch',
    `${target.label} wants the type ${wanted.join(' or ')}, but ${subject} has the type ${given.join(' or ')}.${remedy}`,
  )
  return false
}

function checkChoice(value: unknown, { schema, schemas, label, node }: ValueTarget): void {
  const choices = resolve(schema, schemas).enum
  if (!choices || value === null || choices.includes(value)) return
  node.warn(
    'type-mismatch',
    `${label} does not allow ${JSON.stringify(value)}.${adviceOn(String(value), choices.map(String))}`,
  )
}

function describeUnwanted(name: string, { schema, schemas, label, bodyOf }: ValueTarget): string | undefined {
  const { properties, required } = shapeOf(schema, schemas)
  const field = properties.get(name)
  if (field && bodyOf && bodyOf !== 'PUT' && isMarked(field, 'readOnly', schemas))
    return `The field "${name}" of ${label} is read-only.`
  if (field || required.has(name) || !listsFields(schema, schemas)) return undefined
  return `The schema of ${label} has no field "${name}".${adviceOn(name, properties.keys())}`
}

function describeRefusal({ bodyOf, node }: ValueTarget): string {
  const remedy = node.at(['arazzo']).isSet ? 'x-unchecked: true to the step' : `${UNCHECKED_ARG}: true to its inputs`
  return bodyOf ? ` A step that sends it is refused. If the document is wrong, add ${remedy}.` : ''
}

/** A record that is passed on whole brings all its fields. A PUT may send back what was read. */
function checkPassedFields(template: Template, target: ValueTarget): void {
  const { bodyOf, types, schemas, node } = target
  if (!bodyOf || bodyOf === 'PUT') return
  const names = [...shapeOf(types.schemaOf(template), schemas).properties.keys()]
  const fault = names.map((name) => describeUnwanted(name, target)).find(Boolean)
  if (fault) node.warn('unknown-field', fault + describeRefusal(target))
}

function fitFields(fields: Record<string, Template>, target: ValueTarget): Record<string, Template> {
  const { schema, schemas, label, node } = target
  const { properties, required, additional } = shapeOf(schema, schemas)
  for (const name of required) {
    if (Object.hasOwn(fields, name) || isMarked(properties.get(name) ?? {}, 'readOnly', schemas)) continue
    node.warn('missing-parameter', `${label} lacks the required field "${name}".`)
  }
  return mapValues(fields, (field, name) => {
    const fault = describeUnwanted(name, target)
    if (fault) (findOrigin(field) ?? node).key.warn('unknown-field', fault + describeRefusal(target))
    return fitValue(field, { ...target, schema: properties.get(name) ?? additional ?? {}, label: `${label}.${name}` })
  })
}
