// The named parameters of methods and fixed tools. Each schema's message completes "must be ...".
import { CallError, CONFIRM_ARG, UNCHECKED_ARG } from '@x-cli/ir'
import { didYouMean, extend, isRecord, mapValues } from '@x-cli/util'
import * as v from 'valibot'
import { parseUnchecked } from '../../core/parse-call.js'
import type { CallContext } from '../../core/types.js'

type Schemas = Record<string, v.GenericSchema>
type Params<Named extends Schemas> = { [Name in keyof Named]: v.InferOutput<Named[Name]> }

const TEXTS = 'a string, or a list of one or more strings'
const COUNT = 'a whole number, 1 or more'

export const text = v.string('a string')
export const texts = v.union([text, v.pipe(v.array(v.string(TEXTS)), v.nonEmpty(TEXTS))], TEXTS)
export const anything = v.unknown()
export const optionalText = v.optional(text)
export const optionalFlag = v.optional(v.boolean('true or false'), false)
export const optionalMap = v.optional(v.custom<Record<string, unknown>>(isRecord, 'an object'))
export const optionalCount = v.optional(
  v.pipe(v.union([v.number(), v.string()], COUNT), v.transform(Number), v.integer(COUNT), v.minValue(1, COUNT)),
)

const refusal = (message: string): CallError => new CallError('INVALID_ARGUMENTS', message)

/** Refuses a name that the method does not take, since its value would be lost unseen. */
export function readParams<Named extends Schemas>(given: unknown, schemas: Named): Params<Named> {
  const params = given ?? {}
  const names = Object.keys(schemas)
  if (!isRecord(params)) throw refusal(`The parameters must be an object, with: ${names.join(', ')}.`)
  const unknown = Object.keys(params).find((name) => !names.includes(name))
  if (unknown !== undefined) {
    const hint = didYouMean(unknown, names) || (names.includes('arguments') ? ' Put it inside "arguments".' : '')
    throw refusal(`Unknown parameter ${JSON.stringify(unknown)}; allowed: ${names.join(', ')}.${hint}`)
  }
  return mapValues(schemas, (schema, name) => {
    // Clients write `null` for a parameter that they do not give, but a body may really be null.
    const value = schema === anything ? params[name] : (params[name] ?? undefined)
    const { output, issues } = v.safeParse(schema, value)
    if (!issues) return output
    throw refusal(value === undefined ? `"${name}" is required.` : `"${name}" must be ${issues[0].message}.`)
  }) as Params<Named>
}

/** The same for a method that runs a tool, which may also be given `_confirm` and `_unchecked`. */
export function readCallParams<Named extends Schemas>(
  given: unknown,
  schemas: Named,
  context: CallContext,
): [Params<Named>, CallContext] {
  if (!isRecord(given)) return [readParams(given, schemas), context]
  const { [CONFIRM_ARG]: confirm = context.confirm, [UNCHECKED_ARG]: unchecked, ...params } = given
  return [readParams(params, schemas), extend(context, { confirm, checks: parseUnchecked(unchecked) })]
}
