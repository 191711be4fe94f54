// How the arguments of each kind of tool are read and judged.

import {
  ACCEPT_ARG,
  BODY_ARG,
  bodySchema,
  byArgumentName,
  byKind,
  type Callable,
  type Endpoint,
  type ErrorCode,
  fromShortArguments,
  withDefaults,
} from '@x-cli/ir'
import { isRecord, memoize } from '@x-cli/util'
import type { Arguments } from '../core/types.js'
import type { DeclaredArgument } from './declared.js'

interface ArgumentRules {
  declared: DeclaredArgument[]
  /** Gives the arguments under the names of `input`, where they may come under others. */
  rename?(given: Arguments): Arguments
  /** `--validate` is for a document that is wrong, so it never relaxes what the owner declared for a program. */
  isAlwaysStrict?: true
  errorCode?: ErrorCode
}

export const argumentRules = memoize(
  byKind<ArgumentRules>({
    endpoint: (tool) => ({ declared: listRequestArguments(tool) }),
    cli: (tool) => ({
      declared: listInputs(tool, true),
      rename: (given) => byArgumentName(tool, given),
      isAlwaysStrict: true,
    }),
    mcp: (tool) => ({ declared: listInputs(tool, false), rename: (given) => byArgumentName(tool, given) }),
    workflow: (tool) => ({
      declared: listInputs(tool, false),
      rename: (given) => withDefaults(tool.input, byArgumentName(tool, given)),
      errorCode: 'INVALID_WORKFLOW_INPUT',
    }),
    script: (tool) => ({ declared: listInputs(tool, false), isAlwaysStrict: true }),
  }),
)

export const argumentsOf = memoize(
  (tool: Callable): Map<string, DeclaredArgument> =>
    new Map(argumentRules(tool).declared.map((argument) => [argument.arg, argument])),
)

/** An argument may be given by its short name, and an input by its declared one. */
export function byOwnNames(tool: Callable, given: unknown): unknown {
  if (!isRecord(given)) return given
  const named = fromShortArguments(tool, given)
  return argumentRules(tool).rename?.(named) ?? named
}

const listInputs = ({ input: { properties, required = [] } }: Callable, isCommandLine: boolean): DeclaredArgument[] =>
  Object.entries(properties).map(([arg, schema]) => ({ arg, schema, required: required.includes(arg), isCommandLine }))

function listRequestArguments({ params, request_body: body, formats }: Endpoint): DeclaredArgument[] {
  const declared = params.map(
    (param): DeclaredArgument => ({ arg: param.arg, schema: param.schema, required: param.required, param }),
  )
  if (body) declared.push({ arg: BODY_ARG, schema: bodySchema(body), required: body.required, body })
  if (formats) declared.push({ arg: ACCEPT_ARG, schema: { type: 'string', enum: formats }, required: false })
  return declared
}
