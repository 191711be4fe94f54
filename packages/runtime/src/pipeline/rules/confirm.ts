// `confirm`. Only the outermost call asks, once and before anything is sent. Its steps and calls use that answer.

import type { Ir, Tool } from '@x-cli/ir'
import {
  CallError,
  CONFIRM_ARG,
  everyTool,
  kindTraits,
  perPart,
  routeText,
  type Script,
  shortNameOf,
  toolById,
  toolSummary,
  toolsCalledIn,
  toolsOf,
} from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import type { Arguments, CallContext } from '../../core/types.js'
import type { Pipeline, Stage } from '../stage.js'
import { askUser, type Question } from './ask.js'
import { hasRule } from './used.js'

/** The tool itself, and what a workflow runs, as far as they need the user's consent. */
const neededBy = (ir: Ir, tool: Tool): Tool[] => [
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

export const confirmStage: Stage<Tool> = (pipeline, next) => {
  const { ir } = pipeline
  if (!hasRule(ir, 'confirm')) return next
  return async (call) => {
    const { tool, context } = call
    if (call.mode === 'preview') return next(call)
    const needed = neededBy(ir, tool)
    if (context.agreed) {
      const missing = needed.filter(({ id }) => !context.agreed?.has(id))
      if (missing.length === 0) return next(call)
      const how = `A script or workflow cannot confirm for itself. Once the user agrees, run it again with ${listed(ir, missing)} on that call.`
      throw required(ir, missing, how)
    }
    const runsOthers = kindTraits(tool).calls !== undefined
    if (!runsOthers && needed.length === 0) return next(call)
    const claim = claimIn(call.consent)
    // What a saved script calls cannot always be seen, so its caller may name more.
    const more = claim === true || !runsOthers ? [] : namedTools(ir, everyTool(ir), claim)
    const tools = [...new Set([...needed, ...more])]
    const isClaimed = claim === true || isNamed(ir, tool, claim) || tools.every((each) => isNamed(ir, each, claim))
    const shown = (call.secrets?.redactValue(copyOf(call.arguments)) ?? call.arguments) as Arguments
    const question = { id: tool.id, title: titleOf(ir, tool), arguments: call.arguments, shown }
    await obtainConsent(pipeline, question, tools, isClaimed, context)
    return next({ ...call, context: { ...context, agreed: new Set(tools.map(({ id }) => id)) } })
  }
}

const copyOf = (value: unknown): unknown =>
  Array.isArray(value)
    ? value.map(copyOf)
    : isRecord(value)
      ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copyOf(inner)]))
      : value

/** Asks about what a script can be seen to call, and what its caller names. */
export const confirmScriptStage: Stage<Script> = (pipeline, next) => async (call) => {
  const { ir, allowedFor } = pipeline
  if (call.mode === 'preview' || !hasRule(ir, 'confirm')) return next(call)
  const [{ context }, code] = [call, String(call.arguments.code)]
  const candidates = toolsOf(ir).filter((tool) => neededBy(ir, tool).length > 0 && allowedFor(context)(tool))
  const claim = claimIn(call.consent)
  const names = claim === true ? [] : claim
  const claimed = namedTools(ir, everyTool(ir), names)
  const tools = [
    ...new Set([
      ...toolsCalledIn(code, candidates, Object.keys(ir.apis ?? {})).flatMap((tool) => neededBy(ir, tool)),
      ...claimed,
    ]),
  ]
  const question = { id: 'run_script', title: 'a script', arguments: { code }, shown: code }
  await obtainConsent(pipeline, question, tools, claimed.length === tools.length, context)
  return next({ ...call, context: { ...context, agreed: new Set(tools.map(({ id }) => id)) } })
}

const namedTools = (ir: Ir, tools: Tool[], names: string[]): Tool[] => [
  ...new Set(tools.filter((tool) => isNamed(ir, tool, names)).flatMap((tool) => neededBy(ir, tool))),
]

const titleOf = perPart((ir, tool): string =>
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

const declined = (message: string): CallError =>
  new CallError('CONFIRMATION_DECLINED', `${message} Nothing was sent. Do not try another way.`, { rule: 'confirm' })

/** Where a person can be asked, the caller's own word counts for nothing. */
async function obtainConsent(
  { ir, options }: Pipeline,
  question: Omit<Question, 'calls' | 'lang'> & { id: string; arguments: Arguments },
  tools: Tool[],
  isClaimed: boolean,
  context: CallContext,
): Promise<void> {
  if (tools.length === 0) return
  const { confirm: mode = 'auto' } = options
  const { id, arguments: args } = question
  const inner = tools.filter((tool) => tool.id !== id)
  if (typeof mode === 'function') {
    const call = { id, arguments: args, context: context.context, operations: tools.map((tool) => tool.id) }
    if ((await mode(call)) !== true) throw declined('The call was not confirmed.')
  } else {
    const calls = inner.map((tool) => titleOf(ir, tool))
    const answer =
      mode === 'argument' ? undefined : await askUser({ ...question, calls, lang: ir.lang }, context.elicit)
    if (answer === 'no' && !context.signal?.aborted) {
      throw declined(
        'The user did not confirm, or the host declined without asking. If no question was shown, the server can be started with --confirm argument.',
      )
    }
    if (answer === undefined && mode === 'elicit') {
      throw required(ir, tools, 'This server takes that only from a client that can ask its user, and this one cannot.')
    }
    if (answer === undefined && !isClaimed) {
      const argument = inner.length > 0 ? listed(ir, tools) : `${CONFIRM_ARG}: true`
      throw required(ir, tools, `Nothing was sent. Ask the user, and if they agree, repeat the call with ${argument}.`)
    }
  }
  // A yes that comes after the caller gave up starts nothing.
  if (context.signal?.aborted) throw new CallError('CANCELLED', 'The call was cancelled before it was confirmed.')
}
