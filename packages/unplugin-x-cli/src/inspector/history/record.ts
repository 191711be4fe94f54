// A call that has ended, as the page shows it.
import type { SkillState } from '@x-cli/compiler'
import { type Envelope, findTool, kindTraits, LINK_ARG, SELECT_ARG, shortNameOf, type Tool, takePlan } from '@x-cli/ir'
import {
  type CallContext,
  type Catalogue,
  type JournalWrite,
  type ObservedCall,
  present,
  readerOf,
  Secrets,
  type SentRequest,
  withoutCredentials,
} from '@x-cli/runtime'
import type { NodeOptions } from '@x-cli/serve/serving'
import { isRecord } from '@x-cli/util'
import { parseJson, stringifyJson } from '@x-cli/wire'
import { describeChanges, type FollowUp } from '../changes.js'
import { fieldsOf, startValues, valuesOf } from '../fields.js'
import { captionOf, rowOf } from '../overview.js'
import type { CallRecord, CallRow, Exchange, FormLink, InnerCall } from '../protocol.js'
import { cutTo, type Excerpt, excerptOf, MAX_VIEW_CHARS, viewOf } from '../view.js'
import { WORDS } from '../words/index.js'
import { copiesOfCall, copiesOfScript } from './copies.js'
import type { Observation } from './observe.js'
import { findBlamedArgument, listRecordIds } from './pointers.js'

const MAX_INNER_CHARS = 2000

type Redact = <Value>(value: Value) => Value

export interface Origin {
  skill: SkillState
  catalogue: Catalogue
  options: NodeOptions
  root: string
  caller: CallRow['caller']
  context?: CallContext
  followUp?: FollowUp
}

/** Tokens are counted when a record is opened, so that an agent's call does not wait for that. */
export type UncountedRecord = Omit<CallRecord, 'reply'> & { reply: Excerpt[] }

export const withTokens = async (record: UncountedRecord): Promise<CallRecord> => ({
  ...record,
  reply: await Promise.all(record.reply.map(viewOf)),
})

/** `kept` is for the history. `whole` has the reply as it came, for the one who asked: it may be the token of a login. */
export function recordsOf(observed: Observation, origin: Origin): { kept: UncountedRecord; whole(): UncountedRecord } {
  const { task, result, call, inner } = observed
  const { ir } = origin.catalogue
  const { error } = result.envelope
  const inReply: string[] = []
  const marked = withoutCredentials(result.envelope, inReply)
  const innerReplies = inner.map(({ envelope }) => withoutCredentials(envelope.data ?? null, inReply))
  const writes = withoutCredentials(observed.writes ?? [], inReply) as JournalWrite[]
  const secrets = Secrets.union([observed.secrets, new Secrets(inReply)])
  const redacted = <Value>(value: Value): Value => secrets.redactValue(parseJson(stringifyJson(value))) as Value
  const { verb, label } = call
    ? captionOf(call.tool, WORDS[ir.lang])
    : { verb: '?', label: cutTo(MAX_INNER_CHARS, 'tool' in task ? task.tool : task.code) }
  const mayRunCommand = call && 'tool' in task && !kindTraits(call.tool).request
  const isCliOff = error?.code === 'NOT_ALLOWED' && mayRunCommand && !origin.options.cliTools
  const reply = redacted(marked as Envelope)
  const nameOf = ({ tool }: ObservedCall): string => shortNameOf(ir, tool)
  // A planned write was never sent, so no backend gave its status.
  const status = takePlan(reply.meta)[0] ? undefined : call?.status
  const kept: UncountedRecord = {
    ...{ id: crypto.randomUUID(), verb, label, caller: origin.caller, mock: origin.options.mock === true },
    ...{ time: Date.now(), ms: call?.ms ?? 0, ...outcomeOf({ status, error: error?.code }) },
    record: call ? cutTo(MAX_INNER_CHARS, redacted(listRecordIds(ir, call, reply)).join(' / ')) : '',
    tools: [...new Set([...(call ? [call] : []), ...inner].map(nameOf))],
    blamed: call && error ? findBlamedArgument(call, reply) : undefined,
    remedy: isCliOff && !origin.options.mock ? WORDS[ir.lang].cliToolsOff : undefined,
    requests: redacted(call?.requests ?? []).map((request) => exchangeOf(request, MAX_VIEW_CHARS)),
    calls: inner.map((one, at) => innerCallOf(one, innerReplies[at], redacted, origin)),
    callsLeftOut: observed.innerLeftOut,
    changes: describeChanges(reply, redacted(writes), origin.followUp),
    role: origin.followUp?.request.role,
    ...replyOf(observed, reply, origin),
    ...(call ? repeatsOf(call, 'code' in task && task.readOnly, redacted, origin) : { copies: [] }),
  }
  return { kept, whole: () => ({ ...kept, ...replyOf(observed, result.envelope, origin) }) }
}

const outcomeOf = ({ status, error }: { status?: number; error?: string }): Pick<CallRow, 'outcome' | 'failed'> => ({
  outcome: String(status ?? error ?? 'OK'),
  failed: error !== undefined,
})

function exchangeOf({ method, url, headers, body, cause, status, error }: SentRequest, most: number): Exchange {
  const head = [`${method} ${url}`, ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`)].join('\n')
  const text = body == null ? head : `${head}\n\n${typeof body === 'string' ? body : stringifyJson(body, 2)}`
  return { text: cutTo(most, text), cause, outcome: String(status ?? error), failed: !status || status >= 400 }
}

function innerCallOf(call: ObservedCall, data: unknown, redacted: Redact, origin: Origin): InnerCall {
  const { error } = call.envelope
  return {
    name: shortNameOf(origin.catalogue.ir, call.tool),
    arguments: cutTo(MAX_INNER_CHARS, stringifyJson(redacted(call.arguments))),
    requests: redacted(call.requests).map((request) => exchangeOf(request, MAX_INNER_CHARS)),
    reply: cutTo(MAX_INNER_CHARS, stringifyJson(redacted(error ? { error, data } : data), 2)),
    ms: call.ms,
    ...outcomeOf(call),
    ...repeatsOf(call, false, redacted, origin),
  }
}

function replyOf(
  { result, call }: Observation,
  envelope: Envelope,
  { catalogue }: Origin,
): Pick<UncountedRecord, 'error' | 'logs' | 'reply' | 'relates'> {
  const { ir } = catalogue
  const shown = { envelope, call: result.call }
  const lean = present(shown, readerOf({ skill: { catalogue } }, ir))
  const relates = envelope.relates.flatMap((relate) => {
    // A backend's own relates may hold anything.
    const tool = typeof relate?.id === 'string' && findTool(ir, relate.id)
    if (!tool) return []
    const fields = fieldsOf(ir, tool)
    const { verb, label } = rowOf(ir, tool)
    const { body } = startValues(tool, fields)
    const isSame = tool.id === call?.tool.id
    const values = { ...(body && !isSame && { body }), ...valuesOf(fields, isRecord(relate.args) ? relate.args : {}) }
    const isRetry = isSame && envelope.error !== null
    return { tool: tool.id, values, label: `${verb} ${label}`, desc: String(relate.desc ?? ''), isRetry }
  })
  const isScript = call && kindTraits(call.tool).takesThread
  return {
    error: envelope.error,
    logs: (isScript && envelope.meta.logs) || [],
    reply: [excerptOf(WORDS[ir.lang].lean, lean.text), excerptOf(WORDS[ir.lang].full, present(shown).text, true)],
    relates,
  }
}

/** The ways to make the call again. */
function repeatsOf(
  call: ObservedCall,
  readOnly: boolean,
  redacted: Redact,
  origin: Origin,
): Pick<UncountedRecord, 'reopen' | 'copies'> {
  if (kindTraits(call.tool).takesCode) {
    const code = redacted(String(call.arguments.code))
    const values: FormLink['values'] = {
      code: { text: code, isJson: false },
      readOnly: { text: String(readOnly), isJson: true },
    }
    return { reopen: { values }, copies: copiesOfScript(code, readOnly, origin) }
  }
  const tool = call.tool as Tool
  if (tool.rules?.workflow_only) return { copies: [] }
  // These say what to show, and the pipeline has taken them from the arguments.
  const args = redacted({ ...call.arguments, [SELECT_ARG]: call.view.select, [LINK_ARG]: call.view.link })
  return {
    reopen: { tool: tool.id, values: valuesOf(fieldsOf(origin.catalogue.ir, tool), args) },
    copies: copiesOfCall(tool, args, origin),
  }
}
