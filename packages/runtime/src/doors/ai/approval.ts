// The AI SDK's way to ask a person: it holds a call whose tool says `needsApproval`, and runs it once the app has added
// the user's yes to the messages.
import {
  APPLY_ARG,
  CONFIRM_ARG,
  type Ir,
  kindTraits,
  PLAN_ARG,
  SCRIPT_TOOLS,
  type Tool,
  toolsCalledIn,
} from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import type { Catalogue } from '../../core/catalogue.js'
import { parseArguments, parseSwitch } from '../../core/parse-call.js'
import type { CallContext } from '../../core/types.js'
import { usesConsent } from '../../core/used-rules.js'
import { findConfirmed } from '../../pipeline/rules/confirm.js'
import { isFixedTool, knownName, type Toolset } from '../tools/toolset.js'
import type { AiCallOptions } from './types.js'

type Part = { type?: unknown; approvalId?: unknown; toolCallId?: unknown; approved?: unknown }

const listParts = (message: unknown, role: string): Part[] =>
  isRecord(message) && message.role === role && Array.isArray(message.content) ? message.content : []

/** Whether the user has just approved this very call. Some models reuse ids, so only the last message counts. */
export function isApproved({ toolCallId, messages = [] }: AiCallOptions): boolean {
  const parts = messages.flatMap((message) => listParts(message, 'assistant'))
  const request = parts.findLast((part) => part.type === 'tool-approval-request' && part.toolCallId === toolCallId)
  const answers = listParts(messages.at(-1), 'tool')
  if (!request || answers.some((part) => part.type === 'tool-result' && part.toolCallId === toolCallId)) return false
  const answer = answers.find(
    (part) => part.type === 'tool-approval-response' && part.approvalId === request.approvalId,
  )
  return answer?.approved === true
}

/** Whether any call of this tool may need consent. */
export function mayNeedConsent(toolset: Toolset, name: string, context: CallContext): boolean {
  const { catalogue } = toolset.skill
  const { ir } = catalogue
  if (!catalogue.asksClient || !usesConsent(ir)) return false
  if (isFixedTool(toolset, name)) return !['search', 'describe', 'read_guide'].includes(name)
  const tool = catalogue.find(knownName(toolset, name, context), context)
  return isConfirmed(ir, tool) || kindTraits(tool).calls !== undefined
}

/**
 * Whether a call can be seen to need consent, with nothing sent. One that turns out to need it is refused, and the
 * model's repeat with `_confirm`, or its apply, then needs approval.
 */
export async function needsConsent(
  toolset: Toolset,
  name: string,
  input: unknown,
  context: CallContext,
): Promise<boolean> {
  const { catalogue } = toolset.skill
  const given = isRecord(input) ? input : {}
  try {
    const isFixed = isFixedTool(toolset, name)
    if (isFixed && name in SCRIPT_TOOLS) return await scriptNeedsConsent(catalogue, given, context)
    const tool = catalogue.find(isFixed ? String(given.id) : knownName(toolset, name, context), context)
    const inner = isFixed && parseArguments(given.arguments)
    const args = { ...given, ...(isRecord(inner) && inner) }
    if (typeof args[APPLY_ARG] === 'string') return await catalogue.planNeedsConsent(args[APPLY_ARG], context)
    if (parseSwitch(PLAN_ARG, args[PLAN_ARG])) return false
    return isConfirmed(catalogue.ir, tool) || (kindTraits(tool).calls !== undefined && hasClaim(args))
  } catch {
    // The call itself will report its fault.
    return false
  }
}

async function scriptNeedsConsent(
  catalogue: Catalogue,
  given: Record<string, unknown>,
  context: CallContext,
): Promise<boolean> {
  const { ir } = catalogue
  if (given.plan === true) return false
  if (hasClaim(given)) return true
  if (given.apply) return catalogue.planNeedsConsent(String(given.apply), context)
  const confirmed = catalogue.tools(context).filter((tool) => isConfirmed(ir, tool))
  return toolsCalledIn(String(given.code), confirmed, Object.keys(ir.apis ?? {})).length > 0
}

const isConfirmed = (ir: Ir, tool: Tool): boolean => findConfirmed(ir, tool).length > 0

/** Some models fill each parameter that they do not mean with an empty value. */
const hasClaim = (args: Record<string, unknown>): boolean => [args[CONFIRM_ARG]].flat().some(Boolean)
