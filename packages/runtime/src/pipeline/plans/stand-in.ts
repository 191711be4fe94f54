// What a held write answers, and how its arguments are compared with those of the real write.

import { findRole, type Ir, schemaAt, shapeOf, type Tool } from '@x-cli/ir'
import { isRecord, mapChildren, valueAt, withValueAt } from '@x-cli/util'
import { stringifyJson } from '@x-cli/wire'
import { findAddress, findIdFieldName, isScalar } from '../../changes/address.js'
import { findSentFields } from '../../changes/fields.js'
import { readOwnArguments } from '../../core/own-arguments.js'
import type { Arguments } from '../../core/types.js'
import type { Invocation } from '../stage.js'

/** An id that only the real reply will give. */
export interface Placeholder {
  text: string
  /** Where the reply has it. */
  keys: string[]
}

/** Large enough to be no real id, and small enough for an int32. */
const FIRST_PLACEHOLDER = 2_104_700_003
/** Arithmetic on one placeholder must not give another. */
const PLACEHOLDER_GAP = 101

/** A lookahead, so that one which follows other digits is found too. */
const PLACEHOLDER = /(?=((?:new-|0{8}-0{4}-4000-8000-00)?21\d{8}))/g

/** All that has the form of a placeholder. */
export const listPlaceholders = (text: string): string[] =>
  Array.from(text.matchAll(PLACEHOLDER), ([, found]) => found as string)

const spellNumbers = (value: unknown): unknown =>
  isScalar(value) && typeof value !== 'boolean' ? String(value) : mapChildren(value, spellNumbers)

/** Numbers are written as text, so that a real id of either type can take a placeholder's place. */
export const formatWrite = (call: Invocation): string =>
  stringifyJson(spellNumbers([call.tool.id, readOwnArguments(call), call.undeclared ?? {}]))

/** The fields sent and the record's id, inside the reply's wrappers. `taken` counts the placeholders so far. */
export function createStandIn(
  ir: Ir,
  tool: Tool,
  args: Arguments,
  taken: number,
): { body: unknown; placeholders: Placeholder[] } {
  const role = findRole(ir, tool)
  if (!role || role.many || tool.effect !== 'write') return { body: {}, placeholders: [] }
  const { wrapper = [], action, id_field } = role
  const { properties, types } = shapeOf(schemaAt(tool.output, wrapper, ir.schemas), ir.schemas)
  if (types.size > 0 && !types.has('object')) return { body: {}, placeholders: [] }
  const isInReply = (name: string): boolean => properties.size === 0 || properties.has(name)
  const sent = Object.entries(findSentFields(ir, role, args)?.fields ?? {})
  const record = Object.fromEntries(sent.filter(([name]) => isInReply(name)))
  const known = action === 'change' || action === 'replace' ? findAddress(role, args)?.id : undefined
  const placeholders: Placeholder[] = []
  for (const name of new Set([findIdFieldName(role), 'id'].filter(isInReply))) {
    if (Object.hasOwn(record, name)) continue
    const field = properties.get(name) ?? {}
    const isNumeric = [...shapeOf(field, ir.schemas).types].some((type) => type === 'integer' || type === 'number')
    if (known !== undefined && name === id_field && isNumeric === (typeof known !== 'string')) record[name] = known
    else {
      const number = FIRST_PLACEHOLDER + (taken + placeholders.length) * PLACEHOLDER_GAP
      const text = field.format?.startsWith('uuid') ? `00000000-0000-4000-8000-00${number}` : `new-${number}`
      record[name] = isNumeric || properties.size === 0 ? number : text
      placeholders.push({ text: String(record[name]), keys: [...wrapper, name] })
    }
  }
  return { body: withValueAt({}, wrapper, record), placeholders }
}

/** The real id, as it stands inside the text of `formatWrite`. */
export function readRealId({ keys }: Placeholder, body: unknown): string | undefined {
  const id = valueAt(body, keys) ?? (isRecord(body) ? valueAt(body.data, keys) : undefined)
  return isScalar(id) ? JSON.stringify(String(id)).slice(1, -1) : undefined
}
