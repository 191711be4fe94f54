import type { Endpoint, Ir, RequestParts, Tool } from '@x-cli/ir'
import { CallError, reachableNames } from '@x-cli/ir'
import { memoize, own, setOwn } from '@x-cli/util'
import { joinArguments } from '@x-cli/wire'
import { preparePatterns } from '../core/patterns.js'
import { type Checked, checkArgument, unwrap } from './argument.js'
import { Checker } from './checker.js'
import { argumentsOf, type DeclaredArgument, takesNull } from './declared.js'
import { MOST_FAULTS } from './fault.js'
import { missing, refusal, sentenceOf } from './messages.js'
import { isUnknown, unknownArgument } from './names.js'
import { placeInParts, tidyParts, withUndeclared } from './parts.js'
import { isFields, refuseDeep } from './values.js'

type Arguments = Record<string, unknown>

/** Both methods repair, then check, and throw INVALID_ARGUMENTS. Neither inserts a default or changes what it is given. */
export interface Validator {
  /** A tool's flat arguments. `_select` is left out. */
  arguments(tool: Tool, args: unknown): Promise<Arguments>
  /** A call by location. Undeclared query parameters, headers and cookies are kept. */
  parts(endpoint: Endpoint, parts: RequestParts): Promise<RequestParts>
}

/** `warn` and `off` are for a document that is wrong, so they never relax what a CLI tool may be given. */
export function createValidator({ schemas }: Ir, mode: 'strict' | 'warn' | 'off'): Validator {
  let loading: Promise<Checker> | undefined
  const checkerFor = memoize(async (tool: Tool): Promise<Checker> => {
    const roots = [...argumentsOf(tool).values()].map(({ schema }) => schema)
    await preparePatterns([...roots, ...[...reachableNames(roots, schemas)].map((name) => own(schemas, name) ?? {})])
    loading ??= Checker.create(schemas)
    return loading
  })
  const modeFor = (tool: Tool): typeof mode => (tool.kind === 'cli' ? 'strict' : mode)

  function checkGiven(checker: Checker | undefined, argument: DeclaredArgument, given: unknown): Checked {
    if (given === undefined) return { value: undefined, faults: [] }
    if (given === null && argument.param) return { value: takesNull(argument, schemas) ? null : undefined, faults: [] }
    refuseDeep(given)
    if (!checker)
      return { value: given === null && !argument.required ? undefined : unwrap(argument, given, schemas), faults: [] }
    try {
      return checkArgument(checker, argument, given)
    } finally {
      checker.forget()
    }
  }

  async function check(
    tool: Tool,
    given: Arguments,
    placeOf: (argument: DeclaredArgument) => string,
  ): Promise<[Arguments, string[]]> {
    const checker = modeFor(tool) === 'off' || Object.keys(given).length === 0 ? undefined : await checkerFor(tool)
    const args: Arguments = {}
    const errors: string[] = []
    for (const argument of argumentsOf(tool).values()) {
      const { value, faults } = checkGiven(checker, argument, own(given, argument.arg))
      if (value !== undefined) setOwn<unknown>(args, argument.arg, value)
      else if (argument.required) errors.push(missing(placeOf(argument), argument.schema, schemas))
      for (const fault of faults) errors.push(sentenceOf(placeOf(argument), fault, schemas))
    }
    return [args, errors]
  }

  function judge(tool: Tool, errors: string[], toolMode = modeFor(tool)): void {
    if (errors.length === 0 || toolMode === 'off') return
    const message = refusal(tool.tool_name, errors)
    if (toolMode === 'strict') throw new CallError('INVALID_ARGUMENTS', message)
    console.error(`x-cli-serve: warning: ${message}`)
  }

  return {
    async arguments(tool, raw) {
      const given = raw ?? {}
      if (!isFields(given))
        throw new CallError('INVALID_ARGUMENTS', refusal(tool.tool_name, ['They must be an object.']))
      const unknown = Object.keys(given).filter((name) => isUnknown(tool, name, given[name]))
      const strays = unknown.slice(0, MOST_FAULTS).map((name) => unknownArgument(tool, name, schemas))
      const [args, errors] = await check(tool, given, ({ arg }) => arg)
      // No mode can send an argument that has no place in the request.
      judge(tool, [...strays, ...errors], strays.length > 0 ? 'strict' : undefined)
      return args
    },

    async parts(endpoint, raw) {
      const given = tidyParts(endpoint, raw)
      const [args, errors] = await check(endpoint, joinArguments(endpoint, given), placeInParts)
      if (!endpoint.request_body && given.body !== undefined) errors.push('The operation takes no body.')
      judge(endpoint, errors)
      return withUndeclared(endpoint, args, given)
    },
  }
}
