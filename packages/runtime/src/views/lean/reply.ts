import {
  findTool,
  type Ir,
  isReadOnly,
  type Meta,
  type Relate,
  SELECT_ARG,
  type Tool,
  takePlan,
  toShortArguments,
} from '@x-cli/ir'
import { stringifyJson } from '@x-cli/wire'
import type { ToolResult } from '../../core/catalogue.js'
import { byteLength } from '../../reply/shrink.js'
import { toolsAt } from '../../routing/router.js'
import { compact } from './compact.js'
import { summarizePlan } from './plan.js'
import { type Trimmed, trim } from './trim.js'

const MAX_RELATES = 3
/** No reply shrinks more than this many times, so a longer one is cut without trying. */
const MAX_SHRINK_FACTOR = 50
const MAX_LINKS_NAMED = 4
/** Paging is told in words, and a limit matters only when it is near. */
const TOLD_OTHERWISE = /^(link|etag)$|rate-?limit/

/** Who reads a lean answer. */
export interface Reader {
  ir: Ir
  /** The name that this reader's tools accept. */
  nameOf(tool: Tool): string
  /** The tools already offered in this conversation, where there is one. */
  offered?: Set<string>
}

export function leanReply(
  { envelope, call }: Pick<ToolResult, 'envelope' | 'call'>,
  reader: Reader,
  hasScripts = true,
): string {
  const { data, error, relates } = envelope
  const [plan, meta] = takePlan(envelope.meta)
  // What was asked for by name, what a script made and what explains a failure are all shown as they are.
  const trimmed = call && !call.isSelected && !error ? trim(data) : undefined
  const shown = trimmed ? trimmed.data : data
  const failure = error && `${error.code}: ${error.message}`
  const isSaid = error ? data === null || error.message.includes(onlyText(data)) : plan && data === null
  const lines = [
    failure,
    !isSaid && (shown === null && meta.status ? `Done (${meta.status}), with no content.` : dataText(shown)),
    trimmed && call && leftOut(trimmed, call.tool),
    plan && summarizePlan(plan, hasScripts),
    metaText(meta, relates.length > 0, Boolean(error)),
    ...relateLines(relates, call?.tool, reader),
  ]
  return lines.filter(Boolean).join('\n')
}

/** How long an envelope may be for its lean form to fit in `maxChars`. */
export function leanLimit({ envelope, call }: ToolResult, maxChars: number): number {
  const length = byteLength(stringifyJson(envelope))
  if (length <= maxChars || length > maxChars * MAX_SHRINK_FACTOR || !call || envelope.error) return maxChars
  const data = byteLength(dataText(call.isSelected ? envelope.data : trim(envelope.data).data))
  const room = maxChars - byteLength(stringifyJson({ ...envelope, data: null }))
  // A part of the rows has less in common than all of them.
  return data <= room ? length : Math.max(maxChars, Math.floor((length * room * 0.8) / data))
}

const dataText = (data: unknown): string => (typeof data === 'string' && data.includes('\n') ? data : compact(data))

/** An error body that holds nothing but its message. */
function onlyText(data: unknown): string {
  const values = typeof data === 'object' ? Object.values(data ?? {}) : [data]
  return values.length === 1 && typeof values[0] === 'string' ? values[0] : '\0'
}

function leftOut({ hadEmpty, links }: Trimmed, tool: Tool): string | undefined {
  const names = [...links].slice(0, MAX_LINKS_NAMED).join(', ') + (links.size > MAX_LINKS_NAMED ? ', …' : '')
  const what = [hadEmpty && 'empty fields', links.size > 0 && `links (${names})`].filter(Boolean).join(' and ')
  if (!what) return undefined
  // Calling a write again for its links would write again.
  const how = isReadOnly(tool) ? `${SELECT_ARG} gives any field` : `read the record with ${SELECT_ARG} for them`
  return `Left out: ${what}${links.size > 0 ? `; ${how}` : ''}.`
}

function metaText(
  { status, headers = {}, truncated, note, ...rest }: Meta,
  hasRelates: boolean,
  failed: boolean,
): string {
  const isTold = (name: string): boolean => !failed && TOLD_OTHERWISE.test(name) && (name !== 'link' || hasRelates)
  const telling = Object.entries(headers).filter(([name]) => name === 'etag' || !isTold(name))
  const others = Object.entries(rest).filter(([, value]) => !isBlank(value))
  const facts = [
    ...(status === 202 || status === 206 || status === 304 ? [['status', status]] : []),
    ...telling,
    ...others,
  ]
  const list = facts.map(([name, value]) => `${name}: ${typeof value === 'string' ? value : stringifyJson(value)}`)
  return [truncated, note, list.join('; ')].filter(Boolean).join('\n')
}

const isBlank = (value: unknown): boolean => typeof value === 'object' && Object.keys(value ?? {}).length === 0

/** The way to more of the same reply comes always. Any other tool is offered once in a conversation. */
function relateLines(
  relates: Relate[],
  source: Tool | undefined,
  { ir, nameOf, offered = new Set() }: Reader,
): string[] {
  const lines: string[] = []
  const byArguments = new Map<string, string[]>()
  let room = MAX_RELATES
  for (const relate of relates) {
    const tool = toolOf(ir, relate)
    if (!tool) continue
    const args = relate.args ? ` ${stringifyJson(toShortArguments(tool, relate.args))}` : ''
    const desc = String(relate.desc ?? '').replace(/\s+/g, ' ')
    if (tool === source) lines.push(`${desc}: ${nameOf(tool)}${args}`)
    else if (!offered.has(tool.id) && room-- > 0) {
      offered.add(tool.id)
      byArguments.set(args, [...(byArguments.get(args) ?? []), desc ? `${nameOf(tool)} (${desc})` : nameOf(tool)])
    }
  }
  return [
    ...lines,
    ...[...byArguments].map(([args, tools]) => `Related${args && `, with${args}`}: ${tools.join(', ')}`),
  ]
}

/** A backend's own relates name a request, and no id. */
function toolOf(ir: Ir, relate: Relate | null): Tool | undefined {
  const named = typeof relate?.id === 'string' ? findTool(ir, relate.id) : undefined
  if (named || typeof relate?.path !== 'string') return named
  return toolsAt(ir, relate.path).get(String(relate.method ?? 'GET').toUpperCase())?.tool
}
