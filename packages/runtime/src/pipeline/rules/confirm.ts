// `confirm`. Only the outermost call asks, once and before anything is sent. Its steps use that answer.
// A script is asked about by its plan, in ../plans.

import type { Ir, Tool } from '@x-cli/ir'
import {
  CallError,
  CONFIRM_ARG,
  everyTool,
  kindTraits,
  perPart,
  routeText,
  shortNameOf,
  toolById,
  toolSummary,
} from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import type { ConfirmCall, Consent } from '../../core/call.js'
import { readOwnArguments } from '../../core/own-arguments.js'
import type { Arguments, CallContext } from '../../core/types.js'
import { hasRule } from '../../core/used-rules.js'
import type { Invocation, Pipeline, Stage } from '../stage.js'
import { askUser } from './ask.js'

/** The tool itself, and what a workflow runs, as far as they need the user's consent. */
export const findConfirmed = (ir: Ir, tool: Tool): Tool[] => [
  ...(tool.rules?.confirm ? [tool] : []),
  ...(tool.rules?.confirms ?? []).flatMap((id) => toolById(ir, id) ?? []),
]

/** `_confirm` is a list of names, or true. A query string gives either as text. */
function claimIn(given: unknown): true | string[] {
  if (given === true || given === 'true') return true
  const items = typeof given === 'string' ? given.replace(/^\[|\]$|"/g, '').split(/\s*,\s*/) : given
  return Array.isArray(items) ? items.filter((item) => typeof item === 'string') : []
}

const isNamed = (ir: Ir, tool: Tool, names: string[]): boolean =>
  [shortNameOf(ir, tool), tool.id, tool.tool_name, routeText(tool)].some((name) => names.includes(name))

export const isClaimedWhole = (consent: unknown): boolean => claimIn(consent) === true

/** What needs consent among the tools that `_confirm` names. With `withNamed`, those tools themselves too. */
export function findClaimed(ir: Ir, consent: unknown, withNamed = false): Tool[] {
  const claim = claimIn(consent)
  const named = claim === true || claim.length === 0 ? [] : everyTool(ir).filter((tool) => isNamed(ir, tool, claim))
  return [...new Set([...(withNamed ? named : []), ...named.flatMap((tool) => findConfirmed(ir, tool))])]
}

/** Whose word `_confirm` or an apply is, where nobody is asked during the call. Undefined where it does not count. */
export function weighClaim({ options }: Pipeline, { isApproved }: CallContext): Consent | undefined {
  if (isApproved !== undefined) return isApproved ? 'person' : undefined
  return options.confirm === 'elicit' ? undefined : 'agent'
}

/** Advises a caller that lacks consent, unless no repeat of its call could get it. */
export const adviseOnConsent = ({ options }: Pipeline, { isApproved }: CallContext, advice: string): string =>
  options.confirm === 'elicit' && isApproved === undefined
    ? 'This server takes that only from a client that can ask its user, and this one cannot.'
    : advice

export const confirmStage: Stage<Tool> = (pipeline, next) => {
  const { ir } = pipeline
  if (!hasRule(ir, 'confirm')) return next
  return async (call) => {
    const { tool, context } = call
    const isByPlan = !context.isAside && (call.mode === 'plan' || (context.gate ?? context.applying))
    if (call.mode === 'preview' || isByPlan) return next(call)
    const needed = findConfirmed(ir, tool)
    if (context.agreed) {
      const missing = needed.filter(({ id }) => !context.agreed?.has(id))
      if (missing.length > 0) throw requiredWithin(ir, missing)
      if (needed.length > 0) context.note?.({ consent: context.agreedBy })
      return next(call)
    }
    const runsOthers = kindTraits(tool).calls !== undefined
    if (!runsOthers && needed.length === 0) return next(call)
    const claim = claimIn(call.consent)
    // What a saved script calls cannot always be seen, so its caller may name more.
    const tools = [...new Set([...needed, ...(runsOthers ? findClaimed(ir, call.consent) : [])])]
    const isClaimed = claim === true || isNamed(ir, tool, claim) || tools.every((each) => isNamed(ir, each, claim))
    let agreedBy: Consent | undefined
    if (tools.length > 0) {
      if (await consultAbout(pipeline, call, tools, context)) agreedBy = 'person'
      else if (isClaimed || context.isApproved) agreedBy = weighClaim(pipeline, context)
      if (!agreedBy) {
        const argument = tools.some(({ id }) => id !== tool.id) ? listed(ir, tools) : `${CONFIRM_ARG}: true`
        const advice = `Nothing was sent. Ask the user, and if they agree, repeat the call with ${argument}.`
        throw required(ir, tools, adviseOnConsent(pipeline, context, advice))
      }
    }
    context.note?.({ consent: agreedBy })
    return next({ ...call, context: { ...context, agreed: new Set(tools.map(({ id }) => id)), agreedBy } })
  }
}

/**
 * For a call that no plan showed. `outer` is the context of the script or workflow. With `written`, the question is
 * whether the run may go on past that many writes.
 */
export async function confirmMidway(
  pipeline: Pipeline,
  call: Invocation<Tool>,
  tools: Tool[],
  outer: CallContext,
  written?: number,
): Promise<void> {
  // Some clients answer a question by repeating the whole call, which would repeat a write.
  const elicit = outer.asksByRepeating ? undefined : outer.elicit
  const asked = { tool: call.tool, args: readOwnArguments(call), written }
  const context = { ...outer, elicit: outer.askMidway?.(namesOf(pipeline.ir, tools), asked) ?? elicit }
  if (await consultAbout(pipeline, call, tools, context, written)) return outer.note?.({ consent: 'person' })
  if (written === undefined) throw requiredWithin(pipeline.ir, tools)
  const message = `More than ${written} writes in one run need the user's confirmation. Once the user agrees, run the rest with ${listed(pipeline.ir, tools)}.`
  throw new CallError('CONFIRMATION_REQUIRED', message, { rule: 'confirm' })
}

function consultAbout(
  pipeline: Pipeline,
  { tool, arguments: args, secrets }: Invocation<Tool>,
  tools: Tool[],
  context: CallContext,
  written?: number,
): Promise<boolean> {
  const { ir } = pipeline
  return consult(pipeline, context, {
    describe: async () => ({ id: tool.id, arguments: args, operations: tools.map(({ id }) => id) }),
    ask() {
      const shown = (secrets?.redactValue(copyOf(args)) ?? args) as Arguments
      const calls = tools.filter(({ id }) => id !== tool.id).map((inner) => titleOf(ir, inner))
      return askUser({ lang: ir.lang, title: titleOf(ir, tool), shown, calls, written }, context.elicit)
    },
  })
}

const copyOf = (value: unknown): unknown =>
  Array.isArray(value)
    ? value.map(copyOf)
    : isRecord(value)
      ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copyOf(inner)]))
      : value

export const titleOf = perPart((ir, tool): string =>
  [
    shortNameOf(ir, tool),
    kindTraits(tool).request && `(${routeText(tool)})`,
    toolSummary(tool) && `— ${toolSummary(tool).slice(0, 200)}`,
  ]
    .filter(Boolean)
    .join(' '),
)

const namesOf = (ir: Ir, tools: Tool[]): string[] => tools.map((tool) => shortNameOf(ir, tool))
const listed = (ir: Ir, tools: Tool[]): string => `${CONFIRM_ARG}: ${JSON.stringify(namesOf(ir, tools))}`

const required = (ir: Ir, tools: Tool[], how: string): CallError =>
  new CallError(
    'CONFIRMATION_REQUIRED',
    `${namesOf(ir, tools).join(', ')} needs the user's confirmation, and was not run. ${how}`,
    {
      rule: 'confirm',
      confirm: namesOf(ir, tools),
    },
  )

const requiredWithin = (ir: Ir, tools: Tool[]): CallError =>
  required(
    ir,
    tools,
    `A script or workflow cannot confirm for itself. Once the user agrees, run it again with ${listed(ir, tools)} on that call.`,
  )

const declined = (message: string): CallError =>
  new CallError('CONFIRMATION_DECLINED', `${message} Nothing was sent. Do not try another way.`, { rule: 'confirm' })

interface Consultation {
  /** For the owner's function. */
  describe(): Promise<Omit<ConfirmCall, 'context'>>
  ask(): ReturnType<typeof askUser>
}

/**
 * Asks the owner's function or the client's user, and throws unless they agree. False where nobody can be asked: only
 * then does the caller's own word count.
 */
export async function consult(
  { options }: Pipeline,
  context: CallContext,
  { describe, ask }: Consultation,
): Promise<boolean> {
  const { confirm: mode = 'auto' } = options
  let isAgreed = true
  if (typeof mode === 'function') {
    if ((await mode({ ...(await describe()), context: context.context })) !== true)
      throw declined('The call was not confirmed.')
  } else {
    const answer = mode === 'argument' || !context.elicit ? undefined : await ask()
    if (answer === 'no' && !context.signal?.aborted) {
      throw declined(
        'The user did not confirm, or the host declined without asking. If no question was shown, the owner can start the server with "--confirm=argument".',
      )
    }
    isAgreed = answer !== undefined
  }
  // A yes that comes after the caller gave up starts nothing.
  if (context.signal?.aborted) throw new CallError('CANCELLED', 'The call was cancelled before it was confirmed.')
  return isAgreed
}
