// A filter or a sort on a masked field tells its value, a little with each call.

import {
  BODY_ARG,
  CallError,
  findRole,
  type Ir,
  kindTraits,
  reachesField,
  readLevel,
  type Schema,
  type Schemas,
  type Tool,
} from '@x-cli/ir'
import { foldSpelling, isRecord, percentDecode } from '@x-cli/util'
import { hasRule } from '../../core/used-rules.js'
import { structureIn } from '../../reply/mask.js'
import { findMention } from '../../reply/mask-mentions.js'
import type { Invocation, Stage } from '../stage.js'
import { readMask, type ToolMask } from './mask-fields.js'
import { readPatch } from './named-values.js'

/** The part of a write's body that picks records, and sets none. */
const PICKS_RECORDS =
  /filter|where|criteria|condition|^(query|search|match|sql|jql|aggs|facets|dimensions)$|^(sort|(order|group)_?by)/i
/** These only choose the fields of the reply, which is masked. */
const SELECTION = /^\$?((return_?)?(fields|columns|attributes|properties)|select|include|expand|embed)(\[\w+\])?$/i
const FREE_TEXT = /^(q|query|search|keywords?|term|text)$/i
/** Words with no operator, which no backend reads as an expression. */
const PLAIN_WORDS = /^[\p{L}\p{N}_ ,./-]*$/u
const WORD_OPERATOR = /[\s.](eq|ne|[gl][te]e?|i?like|in|is|as|by|from|where|between|contains|asc|desc)\b/i
const TAKES_A_FIELD = /sort|order|group|field|column|key|by$/i

export const probeStage: Stage<Tool> = ({ ir }, next) => {
  if (!hasRule(ir, 'mask')) return next
  return async (call) => {
    const { rules } = call.tool
    const found = rules?.mask && !rules.mask_exempt ? findProbe(ir, call) : undefined
    if (!found) return next(call)
    throw new CallError(
      'NOT_ALLOWED',
      `"${found.join('.')}" may filter or sort by a masked field, which would tell its value. Nothing was sent. The owner can allow it by giving this tool "mask: []".`,
      { rule: 'mask' },
    )
  }
}

/** The keys of the first argument that may probe a masked field. */
function findProbe(ir: Ir, { tool, arguments: args, undeclared }: Invocation<Tool>): string[] | undefined {
  const mask = readMask(tool, ir.schemas)
  const role = findRole(ir, tool)
  const isReading = tool.effect === 'read' || (role?.many === true && role.action === 'run')
  const isBulk = tool.effect === 'delete' || (role?.action === 'change' && !role.id_arg)
  for (const [arg, value] of Object.entries({ body: undeclared?.body, ...undeclared?.query, ...args })) {
    const param = kindTraits(tool).request?.params.find((each) => each.arg === arg)
    const name = param?.name ?? arg
    if (value == null) continue
    if (param?.location === 'path') {
      if (isReading && mask.names.includes(foldSpelling(name))) return [arg]
      continue
    }
    // The document may say that a search looks in the field.
    if (FREE_TEXT.test(name) && findMention(param?.description ?? '', mask.names)) return [arg]
    if (readsByPatch(value, tool, mask, ir.schemas)) return [arg]
    const found = findInValue(value, [name], isReading || (isBulk && arg !== BODY_ARG), mask)
    if (found) return found
  }
  return undefined
}

/** `isPicking`: the value picks records, where a write's other values set fields. */
function findInValue(given: unknown, keys: string[], isOuterPicking: boolean, mask: ToolMask): string[] | undefined {
  if (given == null) return undefined
  const key = keys.at(-1) ?? ''
  const isPicking = isOuterPicking || PICKS_RECORDS.test(key)
  const isOpen = mask.open.has(key) && !mask.names.includes(foldSpelling(key))
  if (isPicking && !isOpen && findMention(keys.slice(-2).join('.'), mask.names)) return keys
  const value = (isPicking && typeof given === 'string' && structureIn(given)) || given
  if (typeof value === 'string') {
    if (!isPicking || !findMention(percentDecode(value), mask.names)) return undefined
    // `labels=email` and `q=email` look for the word, and `sort=email` means the field.
    const takesWords = SELECTION.test(key) || FREE_TEXT.test(key) || (isOpen && !TAKES_A_FIELD.test(key))
    return takesWords && PLAIN_WORDS.test(value) && !WORD_OPERATOR.test(value) ? undefined : keys
  }
  for (const [name, inner] of Array.isArray(value) || isRecord(value) ? Object.entries(value) : []) {
    const found = findInValue(inner, Array.isArray(value) ? keys : [...keys, name], isPicking, mask)
    if (found) return found
  }
  return undefined
}

/** JSON Patch (RFC 6902) can test a masked field, or copy it or the record that holds it into an open one. */
function readsByPatch(value: unknown, tool: Tool, mask: ToolMask, schemas: Schemas): boolean {
  if (!isRecord(value) && !Array.isArray(value)) return false
  const patch = isRecord(value) ? readPatch(value) : undefined
  const sources = patch ? [...patch.sources, ...(patch.actions.includes('test') ? patch.targets : [])] : []
  const enter = (outer: Schema, key: string): Schema =>
    readLevel(outer, schemas).fields.find(([name]) => name === key)?.[1] ?? {}
  const isMasked = (steps: string[]): boolean =>
    findMention(steps.join('/'), mask.names) !== undefined ||
    reachesField([steps.reduce(enter, tool.output ?? {})], mask.anywhere, schemas)
  return sources.some(isMasked) || Object.values(value).some((inner) => readsByPatch(inner, tool, mask, schemas))
}
