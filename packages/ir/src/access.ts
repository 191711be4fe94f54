// The rules on who may call a tool, with which values, and for which records.

import type { Condition } from './expression/condition.js'
import type { Ir, Tool } from './model.js'
import { EACH_ITEM } from './relation.js'
import type { Schema } from './schema.js'
import { everyTool } from './tools.js'

export interface AccessRules {
  /** A caller needs one of these. */
  roles?: string[]
  restrict?: Restriction[]
  available_when?: Availability[]
}

export interface Restriction {
  /** The keys from the flat arguments to the value. `*` stands for a list's items. */
  path: string[]
  /** It has no reference, and states the type that its keywords are about. */
  schema: Schema
  /** The value may be absent, since the rule was not stated for this very argument. It is not shown. */
  if_given?: true
}

export interface Availability {
  /** The condition as written. */
  text: string
  condition: Condition
  /** The id of the operation that reads the record. */
  read: string
  /** Each argument of that operation, with the argument of the tool that gives its value. */
  args: { to: string[]; from: string[] }[]
}

/** Every role that the skill's rules name. */
export const listRoles = (ir: Ir): string[] => [...new Set(everyTool(ir).flatMap(({ rules }) => rules?.roles ?? []))]

export const formatArgumentPath = (path: string[]): string => path.filter((key) => key !== EACH_ITEM).join('.')

/** `status == 'open'` for `$record#/status == 'open'`. */
const formatAvailability = ({ text }: Availability): string => text.replace(/\$record(#\/|\.)/g, '')

const SIGNS: Record<string, string> = {
  minimum: '≥',
  maximum: '≤',
  exclusiveMinimum: '>',
  exclusiveMaximum: '<',
  const: '=',
  enum: 'in',
}

/** `body.amount ≤ 100`. */
export function formatRestriction({ path, schema }: Restriction): string {
  const { type, description: _, ...keywords } = schema
  const facts = Object.entries(keywords).map(
    ([keyword, value]) => `${SIGNS[keyword] ?? keyword} ${JSON.stringify(value)}`,
  )
  return `${formatArgumentPath(path)} ${facts.join(', ') || `is ${type ?? 'given'}`}`
}

/** What the rules demand of a call, in a few words. Empty where they demand nothing. */
export function describeAccess({ rules }: Tool): string {
  if (!rules) return ''
  const { roles, restrict = [], available_when = [] } = rules
  const parts = [
    ...(roles ? [`for ${roles.join(' or ')}`] : []),
    ...restrict.filter(({ if_given }) => !if_given).map(formatRestriction),
    ...available_when.map((rule) => `only if ${formatAvailability(rule)}`),
  ]
  return parts.join('; ').replace(/\s+/g, ' ')
}
