// A call is parsed once, at whichever door or step it comes in. What follows reads only the result.

import {
  type Callable,
  CallError,
  type Checks,
  CONFIRM_ARG,
  LINK_ARG,
  PLAN_ARG,
  SELECT_ARG,
  SHOWN_ARG,
  UNCHECKED_ARG,
} from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { parseJson } from '@x-cli/wire'
import type { CallContext, CallInput, ParsedCall } from './types.js'

/** Takes the reserved arguments out of a call's own. A tool that declares one of those names keeps it. */
export function parseCall<Called extends Callable>(
  tool: Called,
  given: CallInput,
  caller: CallContext,
): ParsedCall<Called> {
  const { checks = 'all' } = caller
  const context = caller.checks ? { ...caller, checks: undefined } : caller
  const { mode = 'send', confirm: consent } = context
  const call = { tool, context, checks, mode, consent }
  if ('parts' in given) return { ...call, input: { parts: given.parts }, view: { select: given.select, shown: 0 } }
  const parsed = parseArguments(given.arguments)
  if (!isRecord(parsed)) return { ...call, input: { arguments: parsed }, view: { shown: 0 } }
  const args = { ...parsed }
  function take(name: string): unknown {
    if (!Object.hasOwn(args, name) || Object.hasOwn(tool.input.properties, name)) return undefined
    const value = args[name]
    delete args[name]
    return value ?? undefined
  }
  return {
    tool,
    context,
    mode: parsePlan(take(PLAN_ARG), context) ?? mode,
    view: { select: take(SELECT_ARG), shown: parseShown(take(SHOWN_ARG)), link: take(LINK_ARG) },
    consent: take(CONFIRM_ARG) ?? consent,
    checks: parseUnchecked(take(UNCHECKED_ARG)) ?? checks,
    input: { arguments: args },
  }
}

/** Function-calling APIs hand over a model's arguments as JSON text. */
export function parseArguments(given: unknown): unknown {
  if (typeof given !== 'string') return given ?? {}
  try {
    return parseJson(given.trim() || '{}')
  } catch {
    throw new CallError('INVALID_ARGUMENTS', 'The arguments are not valid JSON. Nothing was sent.')
  }
}

/** A query string gives a switch as text. */
export function parseSwitch(name: string, given: unknown): boolean {
  if (given === true || given === 'true') return true
  if (given == null || given === false || given === 'false') return false
  throw new CallError('INVALID_ARGUMENTS', `${name} must be true or false.`)
}

export const parseUnchecked = (given: unknown): Checks | undefined =>
  parseSwitch(UNCHECKED_ARG, given) ? 'none' : undefined

function parsePlan(given: unknown, { mode, within }: CallContext): 'plan' | undefined {
  if (!parseSwitch(PLAN_ARG, given)) return undefined
  if (within)
    throw new CallError(
      'INVALID_ARGUMENTS',
      `${PLAN_ARG} plans a whole call. Plan the script itself. Nothing was sent.`,
    )
  return mode === 'preview' ? undefined : 'plan'
}

/** A query string gives the count as text. */
function parseShown(given: unknown = 0): number {
  if (/^\d{1,15}$/.test(String(given)) && typeof given !== 'object') return Number(given)
  throw new CallError('INVALID_ARGUMENTS', `${SHOWN_ARG} must be a count of rows or characters.`)
}
