// Fits the value of a `fixed` rule to one argument.

import type { JsonType, Schema, Schemas } from '@x-cli/ir'
import { convertText, isVariable, jsonTypeOf, resolve, shapeOf, variablesIn } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import type { FoundArgument } from './find-argument.js'

/** `fault` ends a sentence that says why the argument cannot have the value. */
export function fitValue(
  given: unknown,
  { schema, argument }: FoundArgument,
  schemas: Schemas,
): { value: unknown; fault?: string } {
  const shape = shapeOf(schema, schemas)
  const types = [...shape.types]
  const isLiteral = variablesIn(given).length === 0
  let value = isLiteral ? fitted(given, types) : given
  if (isLiteral && shape.items && typeof value !== 'object' && value !== undefined && !fitsType(value, types))
    value = [fitted(given, [...shapeOf(shape.items, schemas).types])]
  return { value, fault: faultOf(value, resolve(schema, schemas), types, 'param' in argument) }
}

/** One rule may cover an id that is a number here and text there. */
function fitted(value: unknown, types: JsonType[]): unknown {
  if (typeof value === 'string') return convertText(value, types)
  const isScalar = typeof value === 'number' || typeof value === 'boolean'
  return isScalar && types.includes('string') && !fitsType(value, types) ? String(value) : value
}

const fitsType = (value: unknown, types: JsonType[]): boolean =>
  types.length === 0 || types.includes(jsonTypeOf(value)) || (typeof value === 'number' && types.includes('number'))

function faultOf(value: unknown, schema: Schema, types: JsonType[], isParam: boolean): string | undefined {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: the syntax of fixed values
  const forms = "'${NAME}', '${jwt.CLAIM}' or '${context.KEY}'"
  if (value === undefined || (isParam && (value === null || value === ''))) {
    return `is empty. To read it when serving, write ${forms}, in plain quotes.`
  }
  const variables = variablesIn(value)
  const unknown = variables.find((variable) => !isVariable(variable))
  if (unknown !== undefined) return `reads \${${unknown}}, which is none of ${forms}.`
  if (variables.length > 0) return undefined
  if (!fitsType(value, types)) return `must be of the type ${types.join(' or ')}, not ${JSON.stringify(value)}.`
  if (!schema.enum || typeof value === 'object' || schema.enum.includes(value)) return undefined
  const choices = schema.enum.map(String)
  return `must be one of ${choices.join(', ')}.${didYouMean(String(value), choices)}`
}
