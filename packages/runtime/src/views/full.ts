// The full view, which programs read: the envelope with its relates, selected and cut to size.

import {
  type Endpoint,
  type Envelope,
  findRole,
  isReading,
  isReadOnly,
  kindTraits,
  type Relate,
  type RequestParts,
  SELECT_ARG,
  statusOf,
  type Tool,
  takePlan,
} from '@x-cli/ir'
import { extend } from '@x-cli/util'
import type { Catalogue, ToolResult } from '../core/catalogue.js'
import { addNote } from '../core/envelopes.js'
import { failureResult } from '../core/failure.js'
import type { CatalogueOptions } from '../core/options.js'
import type { CallContext, Outcome, ParsedCall } from '../core/types.js'
import type { Viewing } from '../discovery/known-args.js'
import { relatesAfter } from '../discovery/relates.js'
import type { Pipeline } from '../pipeline/stage.js'
import { DEFAULT_MAX_CHARS } from '../reply/cap.js'
import { envelopeOf, isBackendReply, isEnvelope } from '../reply/envelope.js'
import { applySelection, parseSelection, type Selection } from '../reply/select.js'
import { leanLimit } from './lean/reply.js'
import { canFollow, isAvailable } from './offers.js'
import { cutRows, hasLostRows, type Rows, rowKeys, withoutFirstRows } from './rows.js'
import { capScriptEnvelope } from './script.js'
import { capStepBodies } from './step-bodies.js'
import { continueText, findOnlyText, relateToRest, type TextPart, withoutFirstCharacters } from './text.js'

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

type ToolCall = ParsedCall<Tool>
type Shown = ToolResult & { rows?: Rows | undefined; text?: TextPart | undefined }

const REFUSED: Outcome = { status: 400, headers: {}, body: null, arguments: {} }

export function createFullView({ ir, find, parse, invoke, allowedFor }: Pipeline, options: CatalogueOptions): FullView {
  const maxChars = options.maxReplyChars ?? DEFAULT_MAX_CHARS

  const selectionFor = ({ tool, view, mode }: ToolCall): Selection | undefined => {
    const select = view.select ?? tool.rules?.select
    return select == null || mode !== 'send' ? undefined : parseSelection(select)
  }

  function relatesOf({ tool, context, mode }: ToolCall, outcome: Outcome, viewing?: Viewing): Relate[] {
    const { arguments: args, headers, body } = outcome
    if (options.relates === false || mode !== 'send') return []
    const allowed = allowedFor(context)
    const isWanted = context.onlyOwnRelates ? (next: Tool): boolean => next === tool && allowed(next) : allowed
    // What follows a reported failure is what follows an HTTP error.
    const status = outcome.fault ? statusOf(outcome.fault) : outcome.status
    return relatesAfter(ir, { tool, args, status, headers, body, viewing }, isWanted, (offer) =>
      isAvailable(ir, { tool, outcome }, offer),
    )
  }

  function resultOf(parsed: ToolCall, outcome: Outcome, viewing: Viewing): ToolResult {
    const { tool, context } = parsed
    const envelope = envelopeOf(tool, outcome)
    const isOffered = (relate: Relate): boolean =>
      options.relates !== false && canFollow(ir, { tool, outcome }, relate, allowedFor(context))
    // A backend that gives relates of its own knows best, unless they name routes as only it knows them.
    const hasOwn = !ir.apis && isBackendReply(tool, outcome.body) && isEnvelope(outcome.body)
    envelope.relates = hasOwn ? envelope.relates.filter(isOffered) : relatesOf(parsed, outcome, viewing)
    return { envelope, status: outcome.status, image: outcome.image }
  }

  /** A caller whose arguments were refused is shown what they should be. */
  function refusal(parsed: ToolCall, error: unknown): ToolResult {
    const result = failureResult(error)
    if (result.status === 400) result.envelope.relates = relatesOf(parsed, REFUSED)
    return kindTraits(parsed.tool).calls && !parsed.context.whole
      ? { ...result, envelope: capStepBodies(result.envelope, maxChars) }
      : result
  }

  async function run(name: string, given: unknown, context: CallContext): Promise<Shown> {
    const tool = find(name, context)
    const parsed = parse(tool, { arguments: given }, context)
    const { shown, ...viewing } = parsed.view
    const selection = selectionFor(parsed)
    const call = { tool, isSelected: selection !== undefined }
    let outcome: Outcome
    try {
      outcome = await invoke(parsed)
    } catch (error) {
      return { ...refusal(parsed, error), call }
    }
    const result = extend(resultOf(parsed, outcome, viewing), { call })
    if (result.envelope.error) return result
    const keys = (): string[] | undefined => rowKeys(ir, tool, outcome)
    const pick = (envelope: Envelope): Envelope =>
      selection ? selected(envelope, selection, viewing.select == null) : envelope
    let envelope = pick(result.envelope)
    const textKeys = findOnlyText(envelope.data)
    if (shown > 0 && textKeys) envelope = { ...envelope, data: withoutFirstCharacters(envelope.data, shown) }
    else if (shown > 0) envelope = pick(withoutFirstRows(result.envelope, keys(), shown))
    const relatesAt = (kept: number): Relate[] =>
      resultOf(parsed, outcome, { ...viewing, shown: shown + kept }).envelope.relates
    const relatesWith = (view: object): Relate[] =>
      options.relates === false ? [] : [relateToRest(ir, parsed, outcome, view)]
    // To call a write again would write again.
    const text = isReadOnly(tool) || isReading(findRole(ir, tool)) ? { keys: textKeys, shown, relatesWith } : undefined
    return extend(result, { envelope, rows: textKeys ? undefined : { keys, relatesAt }, text })
  }

  return {
    async call(name, args, context) {
      const { rows, text, ...result }: Shown = await run(name, args, context).catch(failureResult)
      if (context.whole) return result
      const [plan, { writes }] = takePlan(result.envelope.meta)
      if (writes ?? plan) return { ...result, envelope: capScriptEnvelope(result.envelope, maxChars) }
      const limit = context.lean ? leanLimit(result, maxChars) : maxChars
      const fitted = cutRows(result.envelope, limit, rows)
      const isTextCut = text && fitted !== result.envelope && !hasLostRows(result.envelope, fitted, rows)
      return { ...result, envelope: isTextCut ? continueText(result.envelope, fitted, limit, text) : fitted }
    },
    async request(endpoint, parts, select, context) {
      const parsed = parse(endpoint, { parts, select }, context)
      const selection = selectionFor(parsed)
      const outcome = await invoke(parsed)
      const { status, headers, truncated } = outcome
      const body =
        selection && status < 400 && !outcome.fault ? applySelection(outcome.body, selection).data : outcome.body
      return { status, headers, body, truncated, relates: relatesOf(parsed, outcome) }
    },
  }
}

function selected(envelope: Envelope, selection: Selection, isDefault: boolean): Envelope {
  const { data, note: missing } = applySelection(envelope.data, selection)
  // The caller did not ask for less, so it must learn that there is more.
  const more =
    data === envelope.data ? undefined : `These are the usual fields. ${SELECT_ARG} gives others, or with ["*"] all.`
  return addNote({ ...envelope, data }, isDefault ? more : missing)
}
