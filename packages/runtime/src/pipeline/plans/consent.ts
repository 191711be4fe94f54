// Consent by plan: what a run needs it for, and how it is asked for.

import {
  CallError,
  CONFIRM_ARG,
  type Ir,
  kindTraits,
  shortNameOf,
  type Tool,
  toolById,
  toolsCalledIn,
  toolsOf,
} from '@x-cli/ir'
import { askUser } from '../rules/ask.js'
import {
  adviseOnConsent,
  consult,
  findClaimed,
  findConfirmed,
  isClaimedWhole,
  titleOf,
  weighClaim,
} from '../rules/confirm.js'
import type { Invocation, Pipeline } from '../stage.js'
import { type Draft, listWrites } from './draft.js'
import { countWrites, needsBulkConsent } from './limits.js'
import type { Permit } from './real-run.js'
import { savePlan } from './storage.js'
import { renderPlanTable } from './table.js'

export interface Need {
  /** The tools in the plan that need consent. */
  tools: Tool[]
  /** Those that the script names, and may reach in a way that the plan cannot show. */
  later: Tool[]
  /** The tools that it writes with, where it makes more writes than `confirmAfter`. */
  bulk: Tool[]
}

export const needsAny = ({ tools, later, bulk }: Need): boolean => tools.length + later.length + bulk.length > 0

/** Whether the owner's function or the client has a user to ask, as far as that is known without asking. */
export const hasPerson = ({ options: { confirm } }: Pipeline, { context }: Invocation): boolean =>
  typeof confirm === 'function' || (context.elicit !== undefined && confirm !== 'argument')

/** Whether the answer comes with a repeat of the whole call, so that the run cannot wait for it. */
export const isAnsweredByRepeat = (pipeline: Pipeline, call: Invocation): boolean =>
  hasPerson(pipeline, call) && call.context.asksByRepeating === true && typeof pipeline.options.confirm !== 'function'

export function findNeed(
  pipeline: Pipeline,
  call: Invocation,
  { reached, count, isCertain }: { reached: Tool[]; count: number; isCertain: boolean },
): Need {
  const { ir, allowedFor } = pipeline
  const { context } = call
  const isOpen = (tool: Tool): boolean => !context.agreed?.has(tool.id)
  const tools = [...new Set(reached.flatMap((tool) => findConfirmed(ir, tool)))].filter(isOpen)
  const bulk = needsBulkConsent(ir, count) ? reached : []
  // A person whose client waits for the answer can be asked when such a call comes.
  const canAskMidway = hasPerson(pipeline, call) && !isAnsweredByRepeat(pipeline, call)
  if (isCertain || canAskMidway || !kindTraits(call.tool).takesCode) return { tools, later: [], bulk }
  const candidates = toolsOf(ir).filter((tool) => findConfirmed(ir, tool).length > 0 && allowedFor(context)(tool))
  const named = toolsCalledIn(String(call.arguments.code), candidates, Object.keys(ir.apis ?? {}))
  const later = [...new Set(named.flatMap((tool) => findConfirmed(ir, tool)))].filter((tool) => !tools.includes(tool))
  return { tools, later, bulk }
}

export const findReached = (ir: Ir, { reached }: Draft): Tool[] => reached.flatMap((id) => toolById(ir, id) ?? [])

export const draftNeedsConsent = (ir: Ir, draft: Draft): boolean =>
  needsBulkConsent(ir, countWrites(draft.shown.changes)) ||
  findReached(ir, draft).some((tool) => findConfirmed(ir, tool).length > 0)

const toIds = (tools: Tool[]): string[] => tools.map(({ id }) => id)

/** What the caller's `_confirm` is worth: nothing where somebody can be asked. */
function permitByClaim(pipeline: Pipeline, call: Invocation): Permit {
  const { ir } = pipeline
  const counts = !hasPerson(pipeline, call) && weighClaim(pipeline, call.context) !== undefined
  const claimed = counts ? toIds(findClaimed(ir, call.consent, true)) : []
  return {
    agreed: new Set([...(call.context.agreed ?? []), ...claimed]),
    named: new Set(claimed),
    isBulkAgreed: counts && isClaimedWhole(call.consent),
  }
}

/**
 * Asks once, about the whole plan. `isApplied` says that the caller applies a stored plan, which is its word that the
 * user agreed to it.
 */
export async function obtainPlanConsent(
  pipeline: Pipeline,
  call: Invocation,
  need: Need,
  loadDraft: () => Promise<Draft>,
  isApplied = false,
): Promise<Permit> {
  const { ir } = pipeline
  const { tool, context } = call
  const permit = permitByClaim(pipeline, call)
  if (!needsAny(need)) return permit
  const all = [...new Set([...need.tools, ...need.later, ...need.bulk])]
  const isAsked = await consult(pipeline, context, {
    describe: async () => ({
      id: tool.id,
      arguments: call.arguments,
      operations: toIds(all),
      plan: (await loadDraft()).shown,
    }),
    async ask() {
      const draft = await loadDraft()
      const title = kindTraits(tool).takesCode ? undefined : titleOf(ir, tool as Tool)
      const calls = need.later.map((later) => titleOf(ir, later))
      const shown = renderPlanTable(draft.shown, ir.lang)
      // The table may leave rows out, and an answer must count for this very plan only.
      const key = JSON.stringify([shown, calls, listWrites(draft)])
      return askUser({ lang: ir.lang, title, shown, calls, key }, context.elicit)
    },
  })
  const isBulkAgreed = permit.isBulkAgreed || need.bulk.length > 0
  if (isAsked) {
    const announced = new Set(toIds(need.later))
    context.note?.({ consent: 'person' })
    return { agreed: new Set([...permit.agreed, ...announced]), isBulkAgreed, announced, consent: 'person' }
  }
  const claimed = toIds(findClaimed(ir, call.consent, true))
  const isWhole = isClaimedWhole(call.consent)
  const isClaimed =
    toIds([...need.tools, ...need.later]).every((id) => claimed.includes(id)) &&
    (isWhole || toIds(need.bulk).every((id) => claimed.includes(id)))
  const consent = isApplied || isClaimed || context.isApproved ? weighClaim(pipeline, context) : undefined
  if (consent) {
    context.note?.({ consent })
    // A person who approved the call itself saw its code or its inputs, and no plan.
    const approved = context.isApproved && !isApplied ? toIds(all) : []
    return { ...permit, agreed: new Set([...permit.agreed, ...claimed, ...approved]), isBulkAgreed, consent }
  }
  throw await demandConsent(pipeline, call, need, all, isApplied ? undefined : await loadDraft())
}

async function demandConsent(
  pipeline: Pipeline,
  { context }: Invocation,
  need: Need,
  all: Tool[],
  draft: Draft | undefined,
): Promise<CallError> {
  const { ir } = pipeline
  const names = all.map((tool) => shortNameOf(ir, tool))
  // `_confirm` works without the store, so its failure must not hide that advice.
  const plan = draft && (await savePlan(pipeline, draft, context).catch(() => undefined))
  const subject = need.bulk.length > 0 ? `A run of more than ${ir.writes?.confirmAfter} writes` : names.join(', ')
  const repeat = `repeat the call with ${CONFIRM_ARG}: ${JSON.stringify(names)}`
  const advice = `Nothing was written. Show the user the plan, and if they agree, ${plan?.complete ? `apply it, or ${repeat}` : repeat}.`
  const how = adviseOnConsent(pipeline, context, advice)
  const message = `${subject} needs the user's confirmation, and was not run. ${how}`
  return Object.assign(new CallError('CONFIRMATION_REQUIRED', message, { rule: 'confirm', confirm: names }), {
    meta: plan && { plan },
  })
}
