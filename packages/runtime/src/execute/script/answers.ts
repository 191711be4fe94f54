// What a script's `api`, `search`, `describe` and `undo` give.

import { CallError, findRole, type Ir, isReading, isReadOnly, shortNameOf, type Tool } from '@x-cli/ir'
import { isRecord } from '@x-cli/util'
import { parseJson, stringifyJson } from '@x-cli/wire'
import type { RehearsalEvents } from '../../core/gate.js'
import type { OwnCalls } from '../../core/run.js'
import type { ScriptHost, ScriptRequest } from '../../core/sandbox.js'
import type { Arguments, Outcome, ParsedCall } from '../../core/types.js'
import { describe } from '../../discovery/describe.js'
import { readPage, seemsToGoOn } from '../../discovery/paging/page.js'
import { search } from '../../discovery/search.js'
import { envelopeOf } from '../../reply/envelope.js'
import { applySelection } from '../../reply/select.js'
import { readSelection, selectedPages } from '../pages/items.js'
import { dataOf, resultOfError } from '../reply-error.js'
import type { ScriptCalls } from './calls.js'
import { isForData, type ScriptChecks } from './checks.js'

export interface Answering {
  ir: Ir
  calls: ScriptCalls
  checks: ScriptChecks
  find(name: string): Tool
  allowed(tool: Tool): boolean
  prepareMerge(calls: OwnCalls, tool: Tool, args: Arguments): Promise<ParsedCall<Tool>>
  undo(calls: OwnCalls, run: unknown): Promise<unknown>
  rehearsal?: RehearsalEvents
  readOnly: boolean
  /** Counts a request that is no call against the limit. */
  admit(): void
  onRequest(request: ScriptRequest): void
  /** What the script's caller should know, by subject. */
  notes: Map<unknown, string>
}

/** For a result that comes in a header, such as `Location`. */
interface WholeReply {
  data: unknown
  status: number
  headers: Record<string, string>
}

/** Takes a held write's stand-in past all that would judge it as a reply. */
class HeldReply {
  readonly data: unknown

  constructor(data: unknown) {
    this.data = data
  }
}

type Pages = AsyncGenerator<unknown[]>

export function createAnswerer(setting: Answering): ScriptHost['answer'] {
  const { ir, calls, checks, find, allowed, notes } = setting
  const walks = new Map<number, { pages: Pages; next: ReturnType<Pages['next']> | undefined }>()

  async function make(parsed: ParsedCall<Tool>): Promise<Outcome> {
    if (parsed.tool.effect !== 'read') checks.settle()
    try {
      return await calls.make(parsed)
    } catch (error) {
      const isWrite =
        setting.readOnly && !isReadOnly(parsed.tool) && error instanceof CallError && error.code === 'NOT_ALLOWED'
      if (!isWrite) throw error
      const remedy = parsed.tool.presumed
        ? ' It seems only to read, so use a script that may write, or have the owner give it the rule readOnly.'
        : ''
      throw new CallError('NOT_ALLOWED', `It may change data, and this script may only read.${remedy}`)
    }
  }

  const ownCalls: OwnCalls = { make, parse: (tool, args) => calls.parse(tool, args) }

  async function call(tool: Tool, args: Arguments, merges = false): Promise<WholeReply | HeldReply> {
    const parsed = merges ? await setting.prepareMerge(ownCalls, tool, args) : calls.parse(tool, args)
    const selection = readSelection(parsed.view)
    const outcome = await make(parsed)
    if (outcome.isHeld) return new HeldReply(outcome.body ?? null)
    const whole = dataOf(tool, outcome)
    if (outcome.truncated) throw new CallError('REPLY_TOO_LARGE', outcome.truncated, { partial: whole })
    const role = findRole(ir, tool)
    if (isReading(role)) {
      const page = readPage(ir, role.endpoint, outcome.arguments, outcome)
      const name = `api.${shortNameOf(ir, tool)}`
      if (seemsToGoOn(page))
        notes.set(
          tool,
          `${name}(…) gave one page, and ${page.next?.isSure ? '' : 'perhaps '}not the last; ${name}.all(…) gives every item.`,
        )
      else notes.delete(tool)
    }
    const { data, note } = applySelection(whole, selection)
    if (note) notes.set(note, note)
    const { meta } = envelopeOf(tool, outcome)
    return { data, status: outcome.status, headers: meta.headers ?? {} }
  }

  /** Null after the last. */
  async function nextItems(walk: number, tool: Tool, args: Arguments, isEager: boolean): Promise<unknown[] | null> {
    async function fetchPage(pageArgs: Arguments, listing: Tool): Promise<Outcome> {
      const outcome = await make(calls.parse(listing, pageArgs))
      if (outcome.isHeld) setting.rehearsal?.useStandIn('missing')
      return outcome
    }
    const walker = { ir, fetchPage, isEager, writes: () => calls.changes }
    const open = (): Pages => selectedPages(calls.parse(tool, args), walker, (note) => notes.set(note, note))
    const { pages = open(), next = pages.next() } = walks.get(walk) ?? {}
    walks.delete(walk)
    const { done, value } = await next
    if (done) return null
    // The next page is read while the sandbox parses this one. Its failure is thrown when the script asks for it.
    const following = isEager ? pages.next() : undefined
    following?.catch(() => {})
    walks.set(walk, { pages, next: following })
    return value
  }

  async function valueFor(request: ScriptRequest): Promise<unknown> {
    if (request.kind === 'reply') return call(find(request.name), argumentsIn(request))
    if (request.kind === 'call' || request.kind === 'merge') {
      const reply = await call(find(request.name), argumentsIn(request), request.kind === 'merge')
      return reply instanceof HeldReply ? reply : reply.data
    }
    if (request.kind === 'undo') return setting.undo(ownCalls, request.run)
    if (request.kind === 'page')
      return nextItems(request.walk, find(request.name), argumentsIn(request), request.isEager)
    setting.admit()
    if (request.kind === 'search') {
      const phrasings = [request.query].flat().map(String)
      const { results, map } = await search(ir, phrasings, Number(request.limit) || undefined, allowed)
      if (map && results.length === 0) notes.set('search', map)
      return results.map((hit) => ({ name: shortNameOf(ir, find(hit.id)), ...hit }))
    }
    const tool = find(request.name)
    if (!allowed(tool)) throw new CallError('NOT_ALLOWED', `This script may not use ${JSON.stringify(request.name)}.`)
    const type = request.type == null ? undefined : String(request.type)
    return { name: shortNameOf(ir, tool), ...(await describe(ir, tool, type, allowed)) }
  }

  return async (text, isIgnored) => {
    let request: ScriptRequest | undefined
    try {
      request = parseJson(text) as ScriptRequest
      setting.onRequest(request)
      const value = await valueFor(request)
      if (isIgnored) return { json: 'null' }
      if (value instanceof HeldReply)
        return { json: stringifyJson(request.kind === 'reply' ? { data: value.data } : value.data), isStandIn: true }
      const places = isForData(request) ? checks.learn(request, find(request.name), value) : undefined
      return { json: stringifyJson(value), places }
    } catch (error) {
      if (request && isForData(request)) checks.learnFailure(request, error)
      const { envelope, status } = resultOfError(error)
      const json = stringifyJson({ ...envelope.error, status, data: envelope.data })
      return { json, failed: true, ...(error === setting.rehearsal?.failure && { isStandIn: true }) }
    }
  }
}

function argumentsIn({ args }: { args?: unknown }): Arguments {
  if (args == null || isRecord(args)) return args ?? {}
  throw new CallError('INVALID_ARGUMENTS', 'The arguments must be one object, such as { id: 7 }. Nothing was sent.')
}
