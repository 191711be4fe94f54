import type { Callable, Checks, Endpoint, Ir, Param, RequestParts } from '@x-cli/ir'
import { CallError, kindTraits, reachableNames, shortNameOf, UNCHECKED_ARG } from '@x-cli/ir'
import { extend, memoize, own, setOwn } from '@x-cli/util'
import { joinArguments } from '@x-cli/wire'
import type { PipelineOptions } from '../core/options.js'
import { createPatternTests, preparePatterns } from '../core/patterns.js'
import { holdsMarker, isProse } from '../core/secrets.js'
import type { Arguments } from '../core/types.js'
import { type Checked, checkArgument, checkBodyFields, unwrap } from './argument.js'
import { Checker } from './checker.js'
import { type DeclaredArgument, takesNull } from './declared.js'
import { listEchoes } from './echoes.js'
import { type Fault, MAX_FAULTS } from './fault.js'
import { argumentRules, argumentsOf } from './kinds.js'
import { missing, refusal, sentenceOf } from './messages.js'
import { isUnknown, unknownArgument } from './names.js'
import { keepMeantNulls } from './nulls.js'
import { listUnsendable, placeInParts, tidyParts, undeclaredIn } from './parts.js'
import { isFields, refuseDeep } from './values.js'

/** A call's values after repair, and what is still wrong with them. */
export interface Repaired {
  /** Flat. */
  arguments: Arguments
  /** Of a call by location, what the operation does not declare. */
  undeclared?: RequestParts
  errors: string[]
  /** Whether an argument has no place in the request, which no mode can send. */
  hasUnknown?: boolean
  /** Whether a field of the body is refused that a wrong document may only have left out. */
  hasUnknownField?: boolean
}

/** Whether the server's own configuration gives a parameter, so that no caller need. */
type IsFilled = (endpoint: Endpoint, param: Param) => Promise<boolean>

const UNCHECKED_ADVICE = ` If the document is wrong, add ${UNCHECKED_ARG}: true.`

/** A write's marker is either refused or replaced by the value that it stands for, which may be of any type. */
const isKept = ({ effect }: Callable, { value }: Fault): boolean =>
  effect === 'write' && typeof value === 'string' && holdsMarker(value) && !isProse(value)

/** It never inserts a default, or changes what it is given. */
export interface Validator {
  /** `isFunctionCall`: it came by a door that takes a model's calls to the tools of `functions.json`. */
  repair(tool: Callable, args: unknown, checks?: Checks, isFunctionCall?: boolean): Promise<Repaired>
  repairParts(endpoint: Endpoint, parts: RequestParts, checks?: Checks): Promise<Repaired>
  /** Throws INVALID_ARGUMENTS, or warns, as the mode says. */
  judge(tool: Callable, repaired: Repaired): void
}

export function createValidator(ir: Ir, options: PipelineOptions = {}, isFilled?: IsFilled): Validator {
  const { schemas } = ir
  const { validate: mode = 'strict', warn = (message) => console.error(`x-cli-serve: ${message}`) } = options
  const shared = new Checker(schemas, createPatternTests(options.platform?.timeLimit))
  const checkerFor = memoize(async (tool: Callable): Promise<Checker> => {
    const roots = [...argumentsOf(tool).values()].map(({ schema }) => schema)
    await preparePatterns([...roots, ...[...reachableNames(roots, schemas)].map((name) => own(schemas, name) ?? {})])
    return shared
  })
  const echoesFor = memoize((tool: Callable) => listEchoes(ir, tool))
  const modeFor = (tool: Callable): typeof mode => (argumentRules(tool).isAlwaysStrict ? 'strict' : mode)

  function checkGiven(checker: Checker | undefined, argument: DeclaredArgument, given: unknown): Checked {
    if (given === undefined) return { value: undefined, faults: [] }
    if (given === null && argument.param && argument.param.location !== 'variable')
      return { value: takesNull(argument, schemas) ? null : undefined, faults: [] }
    refuseDeep(given)
    if (!checker)
      return { value: given === null && !argument.required ? undefined : unwrap(argument, given, schemas), faults: [] }
    return checkArgument(checker, argument, given)
  }

  function checkWhole(
    checker: Checker | undefined,
    tool: Callable,
    argument: DeclaredArgument,
    given: unknown,
    checks: Checks,
    mayBeStrict: boolean,
  ): Checked & { unknown: Fault[] } {
    try {
      const isLeftOut = mayBeStrict && given === null && argument.param?.location === 'variable'
      const checked = checkGiven(checker, argument, isLeftOut ? undefined : given)
      const isAsked = checker && argument.body && checks === 'all'
      const unknown = isAsked ? checkBodyFields(checker, argument, checked, echoesFor(tool)) : []
      return extend(checker ? keepMeantNulls(ir, tool, argument, given, checked, mayBeStrict) : checked, { unknown })
    } finally {
      checker?.forget()
    }
  }

  async function check(
    tool: Callable,
    given: Arguments,
    placeOf: (argument: DeclaredArgument) => string,
    checks: Checks,
    mayBeStrict = false,
  ): Promise<Repaired> {
    // Only a request is described by a document. The owner declared what any other tool takes, and no caller lifts that.
    const isOff = modeFor(tool) === 'off' || (checks === 'none' && kindTraits(tool).request !== undefined)
    const checker = isOff || Object.keys(given).length === 0 ? undefined : await checkerFor(tool)
    const args: Arguments = {}
    const errors: string[] = []
    let hasUnknownField = false
    for (const argument of argumentsOf(tool).values()) {
      const raw = own(given, argument.arg)
      if (raw === undefined && !argument.required) continue
      const { value, faults, unknown } = checkWhole(checker, tool, argument, raw, checks, mayBeStrict)
      if (value !== undefined) setOwn<unknown>(args, argument.arg, value)
      else if (argument.required && !(argument.param && (await isFilled?.(tool as Endpoint, argument.param))))
        errors.push(missing(placeOf(argument), argument.schema, schemas))
      for (const fault of [...faults.filter((each) => !isKept(tool, each)), ...unknown])
        errors.push(sentenceOf(placeOf(argument), fault, schemas, argument.schema))
      hasUnknownField ||= unknown.length > 0
    }
    return { arguments: args, errors: isOff ? [] : errors, hasUnknownField }
  }

  return {
    async repair(tool, raw, checks = 'all', isFunctionCall = false) {
      const given = raw ?? {}
      if (!isFields(given)) return { arguments: {}, errors: ['They must be an object.'], hasUnknown: true }
      const unknown = Object.keys(given).filter((name) => isUnknown(tool, name, given[name]))
      const unknownErrors = unknown.slice(0, MAX_FAULTS).map((name) => unknownArgument(tool, name, schemas))
      const checked = await check(tool, given, ({ arg }) => arg, checks, isFunctionCall && ir.strict_functions)
      return extend(checked, { errors: [...unknownErrors, ...checked.errors], hasUnknown: unknownErrors.length > 0 })
    },

    async repairParts(endpoint, raw, checks = 'all') {
      const given = tidyParts(endpoint, raw)
      const errors = listUnsendable(endpoint, given)
      if (errors.length > 0) return { arguments: {}, errors, hasUnknown: true }
      const checked = await check(endpoint, joinArguments(endpoint, given), placeInParts, checks)
      if (!endpoint.request_body && given.body !== undefined && checks !== 'none')
        checked.errors.push('The operation takes no body.')
      return { ...checked, undeclared: undeclaredIn(endpoint, given) }
    },

    judge(tool, { errors, hasUnknown, hasUnknownField }) {
      const toolMode = hasUnknown ? 'strict' : modeFor(tool)
      if (errors.length === 0 || toolMode === 'off') return
      const message = refusal(shortNameOf(ir, tool), errors)
      if (toolMode === 'strict') {
        const code = argumentRules(tool).errorCode ?? 'INVALID_ARGUMENTS'
        const error = new CallError(code, hasUnknownField ? message + UNCHECKED_ADVICE : message)
        throw Object.assign(error, { hasUnknownName: hasUnknown || hasUnknownField })
      }
      warn(`warning: ${message}`)
    },
  }
}
