// A tool's arguments, as a form takes them.
import { exampleArguments } from '@x-cli/compiler'
import { BODY_ARG, type Ir, isFile, isReadOnly, resolve, SELECT_ARG, shapeOf, type Tool } from '@x-cli/ir'
import { mapValues, memoizePair, own } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import type { Field, Value, Values } from './protocol.js'
import { WORDS } from './words/index.js'

const SELECT_FIELD = {
  name: SELECT_ARG,
  type: 'paths',
  required: false,
  isJson: false,
}

export const fieldsOf = memoizePair((ir: Ir, tool: Tool): Field[] => {
  const { properties, required = [] } = tool.input
  const examples = exampleArguments(ir, tool)
  const fields = Object.entries(properties).map(([name, declared]): Field => {
    const schema = resolve(declared, ir.schemas)
    const allTypes = shapeOf(schema, ir.schemas).types
    const types = [...allTypes].filter((type) => type !== 'null')
    const nullable = allTypes.has('null')
    const isStructured =
      isFile(schema) || types.includes('object') || types.includes('array') || (types.length === 0 && name === BODY_ARG)
    const choices = schema.enum ?? (types.join() === 'boolean' ? [true, false] : undefined)
    const field = {
      name,
      type: [...(isFile(schema) ? ['file'] : types), ...(nullable ? ['null'] : [])].join(' or '),
      required: required.includes(name),
      description: schema.description ?? '',
      isJson: isStructured || choices !== undefined,
      nullable,
      choices: choices && [...new Set([...choices, ...(nullable ? [null] : [])].map((one) => stringifyJson(one)))],
    }
    return Object.hasOwn(examples, name) ? { ...field, example: fieldValue(field, examples[name]).text } : field
  })
  return [...fields, { ...SELECT_FIELD, description: WORDS[ir.lang].aboutSelect }]
})

/** An example's id may be that of a real record, so a write starts with no example but its body. */
export function startValues(tool: Tool, fields: Field[]): Values {
  const filled = fields.filter(({ name, example }) => example && (isReadOnly(tool) || name === BODY_ARG))
  return Object.fromEntries(filled.map(({ name, example = '', isJson }) => [name, { text: example, isJson }]))
}

export function valuesOf(fields: Field[], args: Record<string, unknown>): Values {
  const byName = Object.fromEntries(fields.map((field) => [field.name, field]))
  return mapValues(args, (value, name) => fieldValue(own(byName, name), value))
}

function fieldValue(field: Field | undefined, value: unknown): Value {
  if (field?.choices) return { text: stringifyJson(value), isJson: true }
  const isTyped = field && !field.isJson
  if (isTyped && typeof value === 'string' && /^[^\r\n]+$/.test(value)) return { text: value, isJson: false }
  // The runtime reads such a text as the number, since the field takes no string.
  const isNumber = /^(integer|number)( or null)?$/.test(field?.type ?? '') && value !== null
  return { text: stringifyJson(value, 2), isJson: !(isTyped && isNumber) }
}
