// A filter or a sort on a masked field tells its value, a little with each call.

import { BODY_ARG, CallError, findRole, type Ir, kindTraits, reachesField, readLevel, type Tool } from '@x-cli/ir'
import { foldSpelling, isRecord, percentDecode } from '@x-cli/util'
import { findMention } from '../../reply/mask-mentions.js'
import type { Invocation, Stage } from '../stage.js'
import { readMask } from './mask-fields.js'
import { readPatch } from './named-values.js'
import { hasRule } from './used.js'

/** The part of a write's body that picks records, and sets none. */
const PICKS_RECORDS = /filter|where|criteria|condition|^(query|search|match|sql|jql)$|^(sort|order_?by)/i
/** These only choose the fields of the reply, which is masked. */
const SELECTION = /^\$?((return_?)?(fields|columns|attributes|properties)|select|include|expand|embed)(\[\w+\])?$/i
const FREE_TEXT = /^(q|query|search|keywords?|term|text)$/i
/** Words with no operator, which no backend reads as an expression. */
const PLAIN_WORDS = /^[\p{L}\p{N}_ ,./-]*$/u
const WORD_OPERATOR = /\s(eq|ne|[gl][te]|like|in|is|between|contains|asc|desc)(\s|$)/i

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
  const { names, open, anywhere } = readMask(tool, ir.schemas)
  const role = findRole(ir, tool)
  const params = kindTraits(tool).request?.params ?? []
  const isOpen = (key: string): boolean => open.has(key) && !names.includes(foldSpelling(key))

  function probesByText(text: string, key: string): boolean {
    if (!findMention(percentDecode(text), names)) return false
    if (!PLAIN_WORDS.test(text) || WORD_OPERATOR.test(text)) return true
    // `labels=email` and `q=email` look for the word, and `sort=email` means the field.
    return (
      !SELECTION.test(key) &&
      !FREE_TEXT.test(key) &&
      !(isOpen(key) && !/sort|order|group|field|column|key|by$/i.test(key))
    )
  }

  function visit(value: unknown, keys: string[], isPicking: boolean): string[] | undefined {
    const key = keys.at(-1) ?? ''
    if (value == null) return undefined
    if (isPicking && !isOpen(key) && findMention(keys.slice(-2).join('.'), names)) return keys
    if (typeof value === 'string') return isPicking && probesByText(value, key) ? keys : undefined
    if (!Array.isArray(value) && !isRecord(value)) return undefined
    // JSON Patch can test a field, or copy it into an open one (RFC 6902).
    const patch = isRecord(value) ? readPatch(value) : undefined
    const sources = patch ? [...patch.sources, ...(patch.actions.includes('test') ? patch.targets : [])] : []
    if (sources.some((steps) => findMention(steps.join('/'), names) || mayHoldMasked(steps))) return keys
    for (const [name, inner] of Object.entries(value)) {
      const found = visit(
        inner,
        Array.isArray(value) ? keys : [...keys, name],
        isPicking || (!isSetting && PICKS_RECORDS.test(name)),
      )
      if (found) return found
    }
    return undefined
  }

  /** A pointer to a record moves that record's masked fields with it. */
  function mayHoldMasked(steps: string[]): boolean {
    const schema = steps.reduce(
      (outer, step) => readLevel(outer, ir.schemas).fields.find(([name]) => name === step)?.[1] ?? {},
      tool.output ?? {},
    )
    return reachesField([schema], anywhere, ir.schemas)
  }

  const isSetting =
    (role?.action === 'create' && !role.many) ||
    role?.action === 'replace' ||
    (role?.action === 'change' && role.id_arg !== undefined)
  const isReading = tool.effect === 'read' || (role?.many === true && role.action === 'run')
  for (const [arg, value] of Object.entries({
    ...undeclared?.query,
    ...(undeclared?.body !== undefined && { body: undeclared.body }),
    ...args,
  })) {
    const param = params.find((each) => each.arg === arg)
    const name = param?.name ?? arg
    if (value == null) continue
    if (param?.location === 'path') {
      if (isReading && names.includes(foldSpelling(name))) return [arg]
      continue
    }
    // The document may say that a search looks in the field.
    if (FREE_TEXT.test(name) && findMention(param?.description ?? '', names)) return [arg]
    const isPicking =
      isReading ||
      (arg !== BODY_ARG &&
        (tool.effect === 'delete' || PICKS_RECORDS.test(name) || (role?.action === 'change' && !role.id_arg)))
    const found = visit(value, [name], isPicking)
    if (found) return found
  }
  return undefined
}
