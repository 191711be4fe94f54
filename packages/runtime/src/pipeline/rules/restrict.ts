// The rule `restrict`. It is the owner's and not the document's, so neither `_unchecked` nor `--validate` lifts it.

import {
  BODY_ARG,
  CallError,
  EACH_ITEM,
  formatArgumentPath,
  formatRestriction,
  parseArgumentName,
  type Restriction,
  type Tool,
} from '@x-cli/ir'
import { foldSpelling, spells } from '@x-cli/util'
import { createPatternTests, preparePatterns } from '../../core/patterns.js'
import { hasRule } from '../../core/used-rules.js'
import { Checker } from '../../validate/checker.js'
import { fits } from '../../validate/reading.js'
import { isFields } from '../../validate/values.js'
import type { Invocation, Stage } from '../stage.js'
import { checkNamedValues, type NameCheck } from './named-values.js'

/** After validation, so that it judges the values as they will be sent. */
export const restrictStage: Stage<Tool> = ({ ir, options }, next) => {
  if (!hasRule(ir, 'restrict')) return next
  // The strict reading passes only what surely fits.
  const strict = new Checker({}, createPatternTests(options.platform?.timeLimit)).opposite
  return async (call) => {
    const restrictions = call.tool.rules?.restrict
    if (!restrictions) return next(call)
    await preparePatterns(restrictions.map(({ schema }) => schema))
    const isMet = (restriction: Restriction): boolean =>
      listValues(call, restriction).every((value) => value !== undefined && fits(strict, restriction.schema, value))
    const toCheck = (restriction: Restriction): NameCheck => ({
      ...parseArgumentName(formatArgumentPath(restriction.path)),
      allows: (value, after) => after.length === 0 && fits(strict, restriction.schema, value),
      refuse: (advice) => refusal(restriction, advice),
    })
    try {
      const broken = restrictions.find((restriction) => !isMet(restriction))
      if (broken) throw refusal(broken)
      // A tool that does not declare the argument may take it in free-form data, or in text.
      for (const each of restrictions) if (each.if_given) checkNamedValues(call, [toCheck(each)], ir.schemas)
    } finally {
      strict.forget()
    }
    return next(call)
  }
}

function refusal(broken: Restriction, advice?: string): CallError {
  const type = broken.schema.type ? `, as ${[broken.schema.type].flat().join(' or ')}` : ''
  const demand = advice ?? (broken.if_given ? '' : `Give ${formatArgumentPath(broken.path)}${type}`)
  const message = `The rules allow only ${formatRestriction(broken)}.${demand && ` ${demand}.`} Nothing was sent.`
  return new CallError('NOT_ALLOWED', message, { rule: 'restrict' })
}

/** Every value that a backend may take for the argument, with `undefined` where a demanded one is absent. */
function listValues({ arguments: args, undeclared }: Invocation, { path, if_given }: Restriction): unknown[] {
  // Rails and Laravel pool the query with the body.
  const isInBody = path[0] === BODY_ARG && path.length > 1
  const inner = isInBody ? path.slice(1) : path
  const pools =
    path.length === 1 && path[0] === BODY_ARG
      ? []
      : [undeclared?.query, undeclared?.body, isInBody ? args : args[BODY_ARG]]
  return [
    ...(if_given ? [] : listValuesAt(args, path)),
    ...listSpeltValues(args, path),
    ...pools.flatMap((pool) => listSpeltValues(pool, inner)),
  ]
}

/** With `undefined` for each place that lacks the value. */
export function listValuesAt(value: unknown, [key, ...rest]: string[]): unknown[] {
  if (key === undefined) return [value]
  if (key === EACH_ITEM && Array.isArray(value)) return value.flatMap((item) => listValuesAt(item, rest))
  return isFields(value) && Object.hasOwn(value, key) ? listValuesAt(value[key], rest) : [undefined]
}

/** Go and .NET read `Amount` as `amount`, and may take the later of the two. */
function listSpeltValues(value: unknown, path: string[]): unknown[] {
  const [key, ...rest] = path
  if (key === undefined) return value === undefined ? [] : [value]
  if (key === EACH_ITEM) return listSpeltValues(value, rest)
  if (Array.isArray(value)) return value.flatMap((item) => listSpeltValues(item, path))
  const fields = isFields(value) ? Object.entries(value) : []
  return fields.flatMap(([name, inner]) => (spells(name, foldSpelling(key)) ? listSpeltValues(inner, rest) : []))
}
