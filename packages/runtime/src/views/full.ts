// The full view, which programs read: the envelope with its relates, selected and cut to size.

import {
  type Endpoint,
  type Envelope,
  LINK_ARG,
  type Relate,
  type RequestParts,
  SELECT_ARG,
  type Tool,
} from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { failureResult } from '../core/failure.js'
import type { CatalogueOptions } from '../core/options.js'
import type { CallContext, Catalogue, Outcome, ToolResult } from '../core/types.js'
import type { Viewing } from '../discovery/known-args.js'
import { relatesAfter } from '../discovery/relates.js'
import { leadsToForbidden } from '../pipeline/policy.js'
import { parseArguments } from '../pipeline/repair.js'
import type { Pipeline } from '../pipeline/stage.js'
import { DEFAULT_MAX_CHARS } from '../reply/cap.js'
import { envelopeOf, isBackendReply, isEnvelope } from '../reply/envelope.js'
import { applySelection, parseSelection, type Selection } from '../reply/select.js'
import { leanLimit } from './lean/reply.js'
import { cutRows, type Rows, rowKeys, takeShown, withoutFirstRows } from './rows.js'
import { capScriptEnvelope } from './script.js'
import { capStepBodies } from './step-bodies.js'

interface FullView {
  /** Every failure comes back in the envelope. */
  call(name: string, args: unknown, context: CallContext): Promise<ToolResult>
  request(
    endpoint: Endpoint,
    parts: RequestParts,
    select: unknown,
    context: CallContext,
  ): ReturnType<Catalogue['request']>
}

type Shown = ToolResult & { rows?: Rows }

const REFUSED: Outcome = { status: 400, headers: {}, body: null, arguments: {} }

export function createFullView({ ir, find, invoke, allowedFor }: Pipeline, options: CatalogueOptions): FullView {
  const maxChars = options.maxReplyChars ?? DEFAULT_MAX_CHARS

  const selectionOf = (select: unknown): Selection | undefined =>
    select == null || options.dryRun ? undefined : parseSelection(select)

  function relatesOf(tool: Tool, outcome: Outcome, context: CallContext, viewing?: Viewing): Relate[] {
    const { arguments: args, status, headers, body } = outcome
    if (options.relates === false || options.dryRun) return []
    const allowed = allowedFor(context)
    const isWanted = context.onlyOwnRelates ? (next: Tool): boolean => next === tool && allowed(next) : allowed
    return relatesAfter(ir, { tool, args, status, headers, body, viewing }, isWanted)
  }

  function resultOf(tool: Tool, outcome: Outcome, context: CallContext, viewing: Viewing): ToolResult {
    const envelope = envelopeOf(tool, outcome)
    const isOffered = (relate: Relate): boolean =>
      options.relates !== false && !leadsToForbidden(ir, relate, allowedFor(context))
    // A backend that gives relates of its own knows best, unless they name routes as only it knows them.
    const hasOwn = !ir.apis && isBackendReply(tool, outcome.body) && isEnvelope(outcome.body)
    envelope.relates = hasOwn ? envelope.relates.filter(isOffered) : relatesOf(tool, outcome, context, viewing)
    return { envelope, status: outcome.status, image: outcome.image }
  }

  /** A caller whose arguments were refused is shown what they should be. */
  function refusal(tool: Tool, error: unknown, context: CallContext): ToolResult {
    const result = failureResult(error)
    if (result.status === 400) result.envelope.relates = relatesOf(tool, REFUSED, context)
    return tool.kind === 'workflow' && !context.whole
      ? { ...result, envelope: capStepBodies(result.envelope, maxChars) }
      : result
  }

  async function run(name: string, given: unknown, context: CallContext): Promise<Shown> {
    const tool = find(name, context)
    const { args, shown } = takeShown(parseArguments(given))
    const viewing = isRecord(args) ? { select: args[SELECT_ARG], link: args[LINK_ARG] } : {}
    const selection = selectionOf(viewing.select ?? tool.rules?.select)
    const call = { tool, isSelected: selection !== undefined }
    let outcome: Outcome
    try {
      outcome = await invoke(tool, { arguments: args }, context)
    } catch (error) {
      return { ...refusal(tool, error, context), call }
    }
    const result = { ...resultOf(tool, outcome, context, viewing), call }
    if (result.envelope.error) return result
    const keys = (): string[] | undefined => (tool.kind === 'endpoint' ? rowKeys(ir, tool, outcome) : undefined)
    const rest = shown > 0 ? withoutFirstRows(result.envelope, keys(), shown) : result.envelope
    const relatesAt = (kept: number): Relate[] =>
      resultOf(tool, outcome, context, { ...viewing, shown: shown + kept }).envelope.relates
    return {
      ...result,
      envelope: selection ? selected(rest, selection, viewing.select == null) : rest,
      rows: { keys, relatesAt },
    }
  }

  return {
    async call(name, args, context) {
      const { rows, ...result }: Shown = await run(name, args, context).catch(failureResult)
      if (context.whole) return result
      if (result.envelope.meta.writes) return { ...result, envelope: capScriptEnvelope(result.envelope, maxChars) }
      const limit = context.lean ? leanLimit(result, maxChars) : maxChars
      return { ...result, envelope: cutRows(result.envelope, limit, rows) }
    },
    async request(endpoint, parts, select, context) {
      const selection = selectionOf(select ?? endpoint.rules?.select)
      const outcome = await invoke(endpoint, { parts }, context)
      const { status, headers, truncated } = outcome
      const body = selection && status < 400 ? applySelection(outcome.body, selection).data : outcome.body
      return { status, headers, body, truncated, relates: relatesOf(endpoint, outcome, context) }
    },
  }
}

function selected(envelope: Envelope, selection: Selection, isDefault: boolean): Envelope {
  const { data, note: missing } = applySelection(envelope.data, selection)
  // The caller did not ask for less, so it must learn that there is more.
  const more =
    data === envelope.data ? undefined : `These are the usual fields. ${SELECT_ARG} gives others, or with ["*"] all.`
  const note = isDefault ? [envelope.meta.note, more].filter(Boolean).join(' ') : missing
  return { ...envelope, data, meta: note ? { ...envelope.meta, note } : envelope.meta }
}
