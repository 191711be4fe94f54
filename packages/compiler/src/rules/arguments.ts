// `fixed` and `hide`: takes arguments out of what agents see.

import type { Endpoint, FixedArgument, JsonType, RemovedArgument, RequestBody, Rules, Schema, Schemas } from '@x-cli/ir'
import { BODY_ARG, convertText, EACH_ITEM, isVariable, jsonTypeOf, resolve, shapeOf, variablesIn } from '@x-cli/ir'
import { didYouMean } from '@x-cli/util'
import type { Reporter } from '../problems/problem.js'
import { type FoundArgument, findArguments } from './find-argument.js'
import { withoutField, withoutValue } from './remove-field.js'
import { nameOf, placeOfField, type Statement, useOf } from './statement.js'

type Signature = Pick<Endpoint, 'params' | 'request_body'>

interface Removal extends FoundArgument {
  statement: Statement
  written: string
}

export function removeArguments(
  endpoint: Endpoint,
  statements: Statement[],
  schemas: Schemas,
  reporter: Reporter,
): { signature: Signature; rules: Pick<Rules, 'fixed' | 'hide'> } {
  const removalsBy = (rule: 'fixed' | 'hide'): Removal[] => {
    const removals = statements.flatMap((statement) => {
      const names = rule === 'fixed' ? Object.keys(statement.rules.fixed ?? {}) : (statement.rules.hide ?? [])
      return names.flatMap((written) => {
        const found = findArguments(endpoint, written, schemas)
        useOf(statement, rule, written).found += found.length
        return found.map((each): Removal => ({ ...each, statement, written }))
      })
    })
    return [...new Map(removals.map((removal) => [removal.key, removal])).values()]
  }
  const named = removalsBy('fixed')
  const pinned = named.filter(({ readOnly }) => !readOnly)
  const isPinned = ({ key }: Removal): boolean => pinned.some((other) => `${key}\n`.startsWith(`${other.key}\n`))
  const hidden = [...removalsBy('hide'), ...named].filter((removal) => !isPinned(removal))
  for (const { required, written, statement } of hidden) {
    if (!required) continue
    const message = `${nameOf(endpoint)} requires "${written}", so no call could succeed without it. Give it a value in "fixed".`
    reporter.error('hidden-required', message, placeOfField(statement, 'hide', written))
  }
  const fixed = pinned.map((removal) => fixedArgument(endpoint, removal, schemas, reporter))
  const hide = hidden.map(({ argument }) => argument)
  return {
    signature: [...fixed, ...hide].reduce<Signature>((rest, each) => without(rest, each, schemas), endpoint),
    rules: { ...(fixed.length > 0 && { fixed }), ...(hide.length > 0 && { hide }) },
  }
}

function fixedArgument(endpoint: Endpoint, removal: Removal, schemas: Schemas, reporter: Reporter): FixedArgument {
  const { statement, written, argument, schema } = removal
  const given = statement.rules.fixed?.[written]
  const types = [...shapeOf(schema, schemas).types]
  const value = variablesIn(given).length > 0 ? given : fitted(given, types)
  const fault = faultOf(value, resolve(schema, schemas), types, 'param' in argument)
  if (fault) {
    const message = `The fixed "${written}" of ${nameOf(endpoint)} ${fault}`
    reporter.error('invalid-fixed-value', message, placeOfField(statement, 'fixed', written))
  }
  return { ...argument, value }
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

function without({ params, request_body }: Signature, removed: RemovedArgument, schemas: Schemas): Signature {
  if ('param' in removed) return { params: params.filter(({ arg }) => arg !== removed.param.arg), request_body }
  const [arg, ...path] = removed.field.filter((step) => step !== EACH_ITEM)
  const narrowed = <Part extends { schema: Schema; required: boolean; example?: unknown }>(part: Part): Part => {
    const schema = withoutField(part.schema, path, schemas)
    const { required, properties } = shapeOf(schema, schemas)
    // A call need not give an empty body for the fixed values to go into.
    const isFilled = 'value' in removed && required.size + properties.size === 0 && removed.field.length === 2
    const example = part.example !== undefined && { example: withoutValue(part.example, path) }
    return { ...part, schema, required: part.required && !isFilled, ...example }
  }
  return {
    params: params.map((param) => (param.arg === arg ? narrowed(param) : param)),
    request_body: request_body && arg === BODY_ARG ? asFieldsOnly(narrowed(request_body)) : request_body,
  }
}

/** In another format, such as JSON Patch or a file, a body could set the field without naming it. */
function asFieldsOnly({ alternatives = [], ...body }: RequestBody): RequestBody {
  const kept = alternatives.filter(({ when, schema }) => when === 'object' && !schema)
  return kept.length > 0 ? { ...body, alternatives: kept } : body
}
